package dev.barid.catalog.template;

import com.ibm.icu.text.PluralRules;
import com.ibm.icu.util.ULocale;
import java.util.List;

/** A number in a template. Each of CLDR's plural forms is a section, of which the number's own is true. */
record PluralNumber(long value, String locale) {
    static final List<String> FORMS = List.of("zero", "one", "two", "few", "many", "other");

    boolean is(String form) {
        return PluralRules.forLocale(ULocale.forLanguageTag(locale))
                .select((double) value)
                .equals(form);
    }

    @Override
    public String toString() {
        return Long.toString(value);
    }
}
