package dev.barid.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.ibm.icu.util.ULocale;
import dev.barid.catalog.template.LocaleRanking;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.support.EncodedResource;
import org.springframework.core.io.support.PropertiesLoaderUtils;
import org.springframework.util.StringUtils;

/**
 * The words that the hub itself shows to a tenant's recipients, in one language.
 *
 * @param direction {@code ltr} or {@code rtl}
 * @param color the tenant's own
 */
public record RecipientTexts(
        String locale, String direction, @Nullable String color, Map<String, String> texts) {
    private static final String CATEGORY = "category.";

    private static final Map<String, Map<String, String>> BUILT_IN = Stream.of(
                    "ar", "de", "en", "es", "fr", "hi", "id", "ja", "pt", "zh")
            .collect(Collectors.toUnmodifiableMap(language -> language, RecipientTexts::load));

    private static final Map<String, String> ENGLISH = requireNonNull(BUILT_IN.get(LocaleRanking.DEFAULT_LANGUAGE));

    /** Takes the first wanted language that the hub or the tenant has, else the tenant's own. A missing text is English. */
    public static RecipientTexts of(Tenant tenant, List<String> wanted) {
        return of(tenant.branding(), tenant.locale(), wanted);
    }

    /** For a page that belongs to no tenant. */
    public static RecipientTexts builtIn(List<String> wanted) {
        return of(new Branding(null, null, Map.of()), LocaleRanking.DEFAULT_LANGUAGE, wanted);
    }

    private static RecipientTexts of(Branding branding, String fallback, List<String> wanted) {
        Map<String, Map<String, String>> own = branding.texts();
        Set<String> offered = new HashSet<>(BUILT_IN.keySet());
        offered.addAll(own.keySet());
        List<String> ranked = Stream.concat(wanted.stream(), Stream.of(fallback, LocaleRanking.DEFAULT_LANGUAGE))
                .map(locale -> LocaleRanking.of(locale, offered))
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElseThrow();
        var texts = new HashMap<String, String>();
        Stream.of(own, BUILT_IN)
                .forEach(source ->
                        ranked.forEach(tag -> source.getOrDefault(tag, Map.of()).forEach(texts::putIfAbsent)));
        own.getOrDefault(LocaleRanking.DEFAULT_LANGUAGE, Map.of()).forEach(texts::putIfAbsent);
        ENGLISH.forEach(texts::putIfAbsent);
        String locale = ranked.get(0);
        return new RecipientTexts(
                locale, ULocale.forLanguageTag(locale).isRightToLeft() ? "rtl" : "ltr", branding.color(), texts);
    }

    static boolean isKey(String name) {
        return name.startsWith(CATEGORY) || ENGLISH.containsKey(name);
    }

    public String get(String key) {
        return requireNonNull(texts.get(key), key);
    }

    public String categoryTitle(String category) {
        return texts.getOrDefault(CATEGORY + category, StringUtils.capitalize(category.replaceAll("[._-]", " ")));
    }

    private static Map<String, String> load(String language) {
        var texts = new Properties();
        for (String folder : List.of("texts/", "tracking-texts/")) {
            var file = new EncodedResource(new ClassPathResource(folder + language + ".properties"), UTF_8);
            texts.putAll(Uncheck.get(() -> PropertiesLoaderUtils.loadProperties(file)));
        }
        return texts.stringPropertyNames().stream()
                .collect(Collectors.toUnmodifiableMap(key -> key, texts::getProperty));
    }
}
