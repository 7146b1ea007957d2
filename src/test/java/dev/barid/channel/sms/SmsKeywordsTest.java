package dev.barid.channel.sms;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.channel.sms.SmsKeywords.Meaning;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SmsKeywordsTest {
    private static Meaning of(String text) {
        return SmsKeywords.meaningOf(text, null, List.of());
    }

    @ParameterizedTest
    @ValueSource(strings = {"STOP", " stop\n", "Unsubscribe", "quit"})
    void aProvidersOwnWordIsAStop(String text) {
        assertThat(of(text)).isEqualTo(Meaning.STOP);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Stop.",
                "STOP!",
                "opt out",
                "Opt-Out",
                "STOP ALL",
                "\"stop\"",
                "S T O P",
                "ＳＴＯＰ",
                "Stop 🛑",
                "stop stop stop",
                "Stop please",
                "STOPPP",
                "Stopp please",
                "I said stop",
                "STOP to opt out",
                "Please stop texting me",
                "unsubscribe me from this list",
                "Don’t text me again",
                "Cancel.",
                "Arrêt",
                "ARRET",
                "Arre\u0302t",
                "STOP au 36111",
                "BAJA",
                "¡Alto!",
                "baja por favor",
                "Sair",
                "Abmelden",
                "STOPP",
                "İPTAL",
                "Стоп",
                "ΔΙΑΚΟΠΗ",
                "إلغاء",
                "الغاء",
                "הסר",
                "बंद करो",
                "ยกเลิก",
                "退订",
                "TD",
                "配信停止してください",
                "수신 거부",
                "Huỷ"
            })
    void anOptOutCountsAsPeopleTypeIt(String text) {
        assertThat(of(text)).isEqualTo(Meaning.OPT_OUT);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "STOP! I never signed up",
                "Stop, wrong number",
                "stop\nSent from my phone",
                "Wrong number. Please stop texting me",
                "Who is this? STOP",
                "Hi, unsubscribe me"
            })
    void aPlainOptOutMayStandAmongOtherSentences(String text) {
        assertThat(of(text)).isEqualTo(Meaning.OPT_OUT_AND_MORE);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Don't stop",
                "Please don't stop texting me",
                "do not unsubscribe me",
                "No, don't stop",
                "Can't stop",
                "Stop by at 5",
                "I said don't stop",
                "Reply STOP to opt out",
                "bus stop",
                "non-stop",
                "End of day",
                "Cancel my order",
                "cancel it",
                "CANCEL 12345",
                "Cancel. I am ill",
                "ne pas arrêter",
                "no parar",
                "nicht abmelden",
                "不要退订",
                "Liked “Sale today. Reply STOP to end”",
                "Liked “Soldes ce soir. STOP au 36111”",
                "Is it the bus stop? Thanks",
                "No",
                "Thanks",
                "Yes.",
                "",
                "👍",
                "..."
            })
    void otherTextsSayNothingOfConsent(String text) {
        assertThat(of(text)).isEqualTo(Meaning.OTHER);
    }

    @Test
    void theProvidersReadingCountsWhateverTheText() {
        assertThat(SmsKeywords.meaningOf("nee", true, List.of())).isEqualTo(Meaning.STOP);
        assertThat(SmsKeywords.meaningOf("ja", false, List.of())).isEqualTo(Meaning.START);
    }
}
