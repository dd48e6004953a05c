package dev.backlot.asset;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs a test that blocks a read, and so needs a thread to block, with 1 and 4 workers. */
@Retention(RetentionPolicy.RUNTIME)
@ParameterizedTest(name = "{0} workers")
@ValueSource(ints = {1, 4})
@interface SomeWorkers {}
