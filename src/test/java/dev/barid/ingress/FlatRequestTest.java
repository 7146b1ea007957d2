package dev.barid.ingress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.barid.infra.Json;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FlatRequestTest {
    private static String json(Map<String, Object> entries) {
        return Json.text(FlatRequest.toJson(entries)).replace('"', '\'');
    }

    @Test
    void addressKeysMakeOneRecipientAndOtherKeysPassThrough() {
        assertThat(json(Map.of("user_id", "u1", "locale", "ms", "spread", "15m", "template_version", 2)))
                .isEqualTo("{'recipients':[{'locale':'ms','user_id':'u1'}],'spread':'15m','template_version':2}");
    }

    @Test
    void recipientsAreUserIdsBetweenCommasOrAJsonArray() {
        assertThat(json(Map.of("recipients", 17L))).isEqualTo("{'recipients':['17']}");
        assertThat(json(Map.of("recipients", "u1, u2"))).isEqualTo("{'recipients':['u1','u2']}");
        assertThat(json(Map.of("recipients", "[\"a,b\", {\"phone\": \"1\"}]")))
                .isEqualTo("{'recipients':['a,b',{'phone':'1'}]}");
    }

    @Test
    void parametersComeOneByOneOrAsJson() {
        assertThat(json(Map.of(
                        "template_params",
                        "{\"items\": [1], \"total\": 0}",
                        "template_params.total",
                        10.1f,
                        "template_params.paid",
                        true)))
                .isEqualTo("{'template_params':{'items':[1],'paid':true,'total':10.1}}");
    }

    @Test
    void aFaultNamesItsKeyAndNotItsValue() {
        assertThatThrownBy(() -> json(Map.of("recipients", "u1", "phone", "1")))
                .hasMessage("recipients: cannot be given beside phone");
        assertThatThrownBy(() -> json(Map.of("template_params", "{493021")))
                .hasMessage("template_params: is not valid JSON");
        assertThatThrownBy(() -> json(Map.of("template_params.code", new byte[1])))
                .hasMessage("template_params.code: must be text, a number or a truth value");
    }
}
