package dev.barid.ingress.file.drop;

import java.nio.file.Path;
import java.time.Duration;

/** Where files are dropped, and how long a file must stay unchanged to count as complete. */
public record DropSettings(Path folder, Duration settle) {}
