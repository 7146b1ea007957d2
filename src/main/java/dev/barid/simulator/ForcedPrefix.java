package dev.barid.simulator;

/** The beginnings of tracking numbers that force the outcome of a registration. */
enum ForcedPrefix {
    BADFORMAT,
    /** Not detected, unless a carrier is given. */
    NOCARRIER,
    /** Refused until a destination postal code is given. */
    NEEDSZIP,
    /** 17TRACK refuses the whole request. */
    POISON,
    /** The whole request gets a 500. */
    CRASH,
    /** The first try fails, and later ones work. */
    FLAKY,
    /** 17TRACK registers the first try and does not mention it. */
    SILENT;

    boolean starts(String number) {
        return number.regionMatches(true, 0, name(), 0, name().length());
    }
}
