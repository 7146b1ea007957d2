package dev.barid.cli;

public final class Barid {
    private Barid() {}

    public static void main(String[] args) {}
}
