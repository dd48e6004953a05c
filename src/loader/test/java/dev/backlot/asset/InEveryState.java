package dev.backlot.asset;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs a test for each number of workers and each state that {@link Rig#loadIn} can reach. */
@Retention(RetentionPolicy.RUNTIME)
@ParameterizedTest(name = "{0} workers, {1}")
@MethodSource("dev.backlot.asset.Rig#everyState")
@interface InEveryState {}
