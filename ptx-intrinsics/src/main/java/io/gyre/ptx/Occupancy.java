package io.gyre.ptx;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Tells the assembler how many blocks of a warp kernel should fit on a multiprocessor, and so how many registers it may
 * use. Left to itself it saves registers, even if loads must then wait for each other.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Occupancy {
    int blocks();
}
