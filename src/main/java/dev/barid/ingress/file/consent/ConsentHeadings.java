package dev.barid.ingress.file.consent;

/** Tells other imports which columns are read for consent. */
public final class ConsentHeadings {
    private ConsentHeadings() {}

    public static boolean isUnderstood(String heading) {
        ConsentColumn.Kind kind = ConsentColumn.of(heading).kind();
        return kind != ConsentColumn.Kind.ORDINARY && kind != ConsentColumn.Kind.UNKNOWN;
    }
}
