package dev.backlot.asset;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs a test with 0, 1 and 4 workers. */
@Retention(RetentionPolicy.RUNTIME)
@ParameterizedTest(name = "{0} workers")
@ValueSource(ints = {0, 1, 4})
@interface AnyWorkers {}
