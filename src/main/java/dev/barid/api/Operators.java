package dev.barid.api;

import java.util.List;

public record Operators(List<Operator> all) {}
