package dev.barid.infra.input;

import static java.util.stream.Collectors.joining;

import com.ibm.icu.text.DisplayContext;
import com.ibm.icu.text.LocaleDisplayNames;
import com.ibm.icu.util.ULocale;
import java.text.Normalizer;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.util.function.SingletonSupplier;

/** Finds the tag for a language's name, such as German, Deutsch or Portuguese (Brazil). */
final class LanguageNames {
    private static final int LONGEST_NAME = 100;
    private static final Pattern MARKS = Pattern.compile("\\p{M}+");
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}\\p{N}]+");
    private static final Pattern QUALIFIER = Pattern.compile("(?s)(\\(| - ).*");

    /** Common names that ICU lacks, in the form of {@link #keyOf}. */
    private static final Map<String, String> OTHER_NAMES = Map.of(
            "farsi", "fa",
            "mandarin", "zh",
            "tagalog", "fil",
            "bengali", "bn",
            "chinesemandarin", "zh",
            "bokmal", "nb",
            "nynorsk", "nn",
            "bahasaindonesia", "id",
            "bahasamelayu", "ms",
            "bahasamalaysia", "ms");

    /** ICU is slow to load its data, so each index is built only when the earlier ones lack a name. */
    private static final List<Supplier<Map<String, String>>> INDEXES = List.of(
            () -> OTHER_NAMES,
            index(locale -> Stream.of("en")),
            index(locale -> Stream.of(locale.getName())),
            index(locale -> Stream.of("de", "es", "fr", "it", "nl", "pt")));

    private LanguageNames() {}

    /** Where the part in brackets is not known, as in "Spanish (Formal)", the language alone counts. */
    static Optional<String> tagOf(String name) {
        return name.length() > LONGEST_NAME
                ? Optional.empty()
                : find(name).or(() -> find(QUALIFIER.matcher(name).replaceFirst("")));
    }

    private static Optional<String> find(String name) {
        String key = keyOf(name);
        return INDEXES.stream()
                .map(index -> index.get().get(key))
                .filter(Objects::nonNull)
                .findFirst();
    }

    /** @param writtenIn the languages in which to name a locale */
    private static Supplier<Map<String, String>> index(Function<ULocale, Stream<String>> writtenIn) {
        return SingletonSupplier.of(() -> {
            var tags = new HashMap<String, String>();
            var writers = new HashMap<String, List<LocaleDisplayNames>>();
            locales()
                    .forEach(locale -> writtenIn
                            .apply(locale)
                            .flatMap(language -> writers.computeIfAbsent(language, LanguageNames::writersIn).stream())
                            .flatMap(writer -> Stream.of(
                                    writer.localeDisplayName(locale),
                                    writer.languageDisplayName(locale.getLanguage()) + " " + locale.getCountry()))
                            .forEach(name -> tags.putIfAbsent(keyOf(name), locale.toLanguageTag())));
            return tags;
        });
    }

    /** Lists the most general locales first. It adds zh-TW for ICU's zh-Hant-TW, as people write "Chinese (Taiwan)". */
    private static Stream<ULocale> locales() {
        return Stream.of(ULocale.getAvailableLocales())
                .flatMap(locale -> Stream.of(locale, new ULocale(locale.getLanguage(), locale.getCountry())))
                .distinct()
                .sorted(Comparator.comparingInt(locale -> locale.getName().length()));
    }

    /** Returns the styles that write "English (United Kingdom)", "English (UK)" and "British English". */
    private static List<LocaleDisplayNames> writersIn(String language) {
        return Stream.of(DisplayContext.STANDARD_NAMES, DisplayContext.LENGTH_SHORT, DisplayContext.DIALECT_NAMES)
                .map(style -> LocaleDisplayNames.getInstance(new ULocale(language), style))
                .toList();
    }

    /** Returns a key that ignores case, accents, punctuation and the order of the words. */
    private static String keyOf(String name) {
        String plain = MARKS.matcher(Normalizer.normalize(name, Normalizer.Form.NFKD))
                .replaceAll("")
                .toLowerCase(Locale.ROOT);
        return BETWEEN_WORDS.splitAsStream(plain).sorted().collect(joining());
    }
}
