package dev.barid.catalog;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.ibm.icu.util.LocaleMatcher;
import com.ibm.icu.util.ULocale;
import dev.barid.platform.input.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Which of a type's locales suit a recipient. */
final class LocaleMatches {
    /** ICU would also give Catalan speakers Spanish, or Danes Norwegian. Only these read the other as their own. */
    private static final Map<String, String> WRITTEN_AS = Map.of("no", "nb", "nn", "nb", "gsw", "de", "yue", "zh");

    /** The version's own template is most often English, and then suits an American better than en-GB does. */
    private static final String OWN_LANGUAGE = "en";

    private static final LoadingCache<Question, List<String>> ANSWERS =
            Caffeine.newBuilder().maximumSize(10_000).build(LocaleMatches::rank);

    private record Question(String wanted, Set<String> offered) {}

    private LocaleMatches() {}

    /** The best first. Empty where the version's own template suits best. */
    static List<String> of(String wanted, Set<String> offered) {
        return ANSWERS.get(new Question(wanted, Set.copyOf(offered)));
    }

    private static List<String> rank(Question question) {
        ULocale wanted = localeOf(question.wanted());
        var candidates = new ArrayList<>(new TreeSet<>(question.offered()));
        candidates.add(OWN_LANGUAGE);
        candidates.removeIf(tag -> !languageOf(localeOf(tag)).equals(languageOf(wanted)));
        var ranked = new ArrayList<String>();
        for (int best = bestOf(candidates, wanted); best >= 0; best = bestOf(candidates, wanted)) {
            String tag = candidates.remove(best);
            if (!question.offered().contains(tag)) {
                return ranked;
            }
            ranked.add(tag);
        }
        // A tag such as zh names no script, so it also serves those for whose script there is nothing.
        candidates.stream().filter(wanted.getLanguage()::equals).forEach(ranked::add);
        return ranked;
    }

    /** The index of the best, or -1 if none is close enough. */
    private static int bestOf(List<String> candidates, ULocale wanted) {
        return LocaleMatcher.builder()
                .setSupportedULocales(
                        candidates.stream().map(LocaleMatches::localeOf).toList())
                .setNoDefaultLocale()
                .build()
                .getBestMatchResult(wanted)
                .getSupportedIndex();
    }

    /** A stored locale may be a language's name, or a code such as iw or deu that has a more usual one. */
    private static ULocale localeOf(String tag) {
        return ULocale.createCanonical(ULocale.forLanguageTag(Values.locale(tag)));
    }

    private static String languageOf(ULocale locale) {
        return WRITTEN_AS.getOrDefault(locale.getLanguage(), locale.getLanguage());
    }
}
