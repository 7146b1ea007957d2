package dev.barid.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.barid.infra.Json;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;

/** Valid input, damaged a little: that reaches further into a parser than noise does. */
public final class Mutations {
    private static final String MARKS = "\0\t\r\n \"'\\/.,:;=+-_%&#@~^$*?!|<>()[]{}0019aeEZß٣\u00A0\u200B\uFEFF\uD83D";
    private static final List<String> PIECES = List.of(
            "9".repeat(10), "9".repeat(20), "1e999999999999", "%00", "%ff", "&#0;", "\\u0000", "{{", "}}", "😀");

    private Mutations() {}

    @SafeVarargs
    public static <T> T oneOf(Random random, T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    /** One of the samples, after one to three edits. */
    public static String of(Random random, String... samples) {
        var text = new StringBuilder(oneOf(random, samples));
        for (int edits = random.nextInt(1, 4); edits > 0; edits--) {
            int start = random.nextInt(text.length() + 1);
            int end = Math.min(text.length(), start + random.nextInt(1, 5));
            switch (random.nextInt(8)) {
                case 0 -> text.setLength(start);
                case 1, 2 -> text.delete(start, end);
                case 3 -> text.insert(start, text.substring(start, end));
                case 4 -> text.replace(start, end, PIECES.get(random.nextInt(PIECES.size())));
                case 5 -> text.replace(start, Math.min(end, start + 1), textOf(random, MARKS, 1));
                default -> text.insert(start, textOf(random, MARKS, 1));
            }
        }
        return text.toString();
    }

    public static byte[] ofBytes(Random random, byte[] sample) {
        if (random.nextInt(4) == 0) {
            return of(random, new String(sample, ISO_8859_1)).getBytes(ISO_8859_1);
        }
        byte[] damaged = sample.clone();
        damaged[random.nextInt(damaged.length)] ^= (byte) random.nextInt(1, 256);
        return damaged;
    }

    public static String textOf(Random random, String alphabet, int length) {
        int[] points = alphabet.codePoints().toArray();
        var text = new StringBuilder();
        random.ints(length, 0, points.length).forEach(index -> text.appendCodePoint(points[index]));
        return text.toString();
    }

    /** Well-formed text, rich in what formats must escape. */
    public static String awkward(Random random) {
        return textOf(random, "ab1 \t\r\n\"'\\/,;=+%&#<>[]{}$é😀", random.nextInt(20));
    }

    /** Empty if the parser refuses as it says it does. Any other exception fails the test, and shows the input. */
    public static <I, T> Optional<T> unlessRefused(
            Class<? extends RuntimeException> refusal, I input, Function<I, T> parser) {
        try {
            return Optional.of(parser.apply(input));
        } catch (RuntimeException e) {
            if (refusal.isInstance(e)) {
                return Optional.empty();
            }
            throw new AssertionError("Neither read nor refused: " + Json.text(input), e);
        }
    }
}
