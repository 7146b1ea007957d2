package dev.barid.channel.sms;

import static java.util.stream.Collectors.joining;

import com.ibm.icu.text.Normalizer2;
import dev.barid.catalog.Channel;
import dev.barid.infra.Json;
import dev.barid.policy.ConsentEvent;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.ClassPathResource;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.JsonNode;

/** Reads what a recipient's text says about consent. */
public final class SmsKeywords {
    public enum Meaning {
        /** One of the words on which providers block the sender themselves. */
        STOP(ConsentEvent.Answer.NO, ConsentEvent.Via.KEYWORD, false),
        OPT_OUT(ConsentEvent.Answer.NO, ConsentEvent.Via.REPLY, false),
        OPT_OUT_AND_MORE(ConsentEvent.Answer.NO, ConsentEvent.Via.REPLY, true),
        START(ConsentEvent.Answer.WITHDRAWN, ConsentEvent.Via.REPLY, false),
        /** Providers end their block on it, but it may be the answer to a question. */
        YES(ConsentEvent.Answer.WITHDRAWN, ConsentEvent.Via.KEYWORD, true),
        OTHER(null, ConsentEvent.Via.REPLY, true);

        private final ConsentEvent.@Nullable Answer answer;
        private final ConsentEvent.Via via;
        private final boolean forTenant;

        Meaning(ConsentEvent.@Nullable Answer answer, ConsentEvent.Via via, boolean forTenant) {
            this.answer = answer;
            this.via = via;
            this.forTenant = forTenant;
        }

        public Optional<ConsentEvent> toConsentEvent(Channel channel, String sender, Instant at) {
            return Optional.ofNullable(answer)
                    .map(given -> new ConsentEvent(given, via, channel, null, null, sender, at));
        }

        /** Whether the text holds something for the tenant to read. */
        public boolean isForwardedToTenant() {
            return forTenant;
        }
    }

    private static final Set<String> PROVIDER_KEYWORDS =
            Set.of("STOP", "STOPALL", "UNSUBSCRIBE", "CANCEL", "END", "QUIT", "REVOKE", "OPTOUT");

    /** In letters. It bounds the work of matching, and no opt-out is longer. */
    private static final int MAX_LETTERS = 70;

    private static final int MAX_SENTENCES = 5;

    private static final Pattern QUOTATION_MARK = Pattern.compile("[\"“”„«»「]");
    private static final Pattern NO_LETTER_OR_DIGIT = Pattern.compile("[^\\p{L}\\p{Mc}\\p{Nd}]|[\u0640\u02bc]");
    private static final Pattern REPEATED_LETTER = Pattern.compile("([a-z])\\1{2,}");
    private static final Pattern END_OF_SENTENCE = Pattern.compile("(?<=\\p{L})\\s*[.,!?\\n\\r。，！।،]");

    private static final JsonNode WORDS = readWords();
    private static final String COURTESY = anyOf(listed("courtesies"));

    /** French senders ask for "STOP au 36111". */
    private static final String BESIDE_PLAIN = COURTESY + "|" + anyOf(listed("objects")) + "|(?:au)?\\d{5}";

    private static final Pattern PLAIN = keywordPattern(anyOf(listed("plain")), BESIDE_PLAIN);
    private static final Pattern ALONE = keywordPattern(anyOf(listed("alone")), COURTESY);
    private static final Pattern OPT_IN = keywordPattern(anyOf(listed("opt_in")), COURTESY);

    private SmsKeywords() {}

    /**
     * @param optOut the provider's own reading, if it gave one
     * @param ownWords with which the tenant tells people to opt out
     */
    public static Meaning meaningOf(String text, @Nullable Boolean optOut, List<String> ownWords) {
        String exact = text.strip().toUpperCase(Locale.ROOT);
        if (optOut == null ? PROVIDER_KEYWORDS.contains(exact) : optOut) {
            return Meaning.STOP;
        }
        if (matches(PLAIN, text)
                || matches(ALONE, text)
                || (!ownWords.isEmpty() && matches(keywordPattern(anyOf(ownWords.stream()), COURTESY), text))) {
            return Meaning.OPT_OUT;
        }
        // A reaction such as "Liked" quotes the tenant's own text, which may well end in "STOP au 36111".
        int sentences = QUOTATION_MARK.matcher(text).find() ? 1 : MAX_SENTENCES;
        if (END_OF_SENTENCE.splitAsStream(text).limit(sentences).anyMatch(sentence -> matches(PLAIN, sentence))) {
            return Meaning.OPT_OUT_AND_MORE;
        }
        if (exact.equals("YES")) {
            return Meaning.YES;
        }
        return optOut != null || matches(OPT_IN, text) ? Meaning.START : Meaning.OTHER;
    }

    private static boolean matches(Pattern pattern, String text) {
        String letters = lettersOf(text);
        return letters.length() <= MAX_LETTERS && pattern.matcher(letters).matches();
    }

    /** Without spaces, so that "opt out" is "OPTOUT", and scripts that have none need no rule of their own. */
    private static String lettersOf(String text) {
        String folded = Normalizer2.getNFKCCasefoldInstance().normalize(text).replace('ı', 'i');
        // "STOPPP" is shortened while its spaces are still there, as "stopp please" has three in a row without them.
        String letters = NO_LETTER_OR_DIGIT
                .matcher(Normalizer.normalize(REPEATED_LETTER.matcher(folded).replaceAll("$1"), Normalizer.Form.NFD))
                .replaceAll("");
        return Normalizer.normalize(letters, Normalizer.Form.NFC);
    }

    /** At least one of the words, and nothing else but the company that they may keep. */
    private static Pattern keywordPattern(String words, String company) {
        return Pattern.compile("(?:%2$s)*(?:%1$s)(?:%1$s|%2$s)*".formatted(words, company));
    }

    private static String anyOf(Stream<String> words) {
        return words.map(SmsKeywords::lettersOf).distinct().collect(joining("|"));
    }

    private static Stream<String> listed(String kind) {
        return WORDS.path(kind).valueStream().flatMap(JsonNode::valueStream).map(JsonNode::asString);
    }

    private static JsonNode readWords() {
        try (InputStream file = new ClassPathResource("consent/opt-out-words.yaml").getInputStream()) {
            return Json.MAPPER.valueToTree(new Yaml().load(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
