package dev.barid.recipient.consent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.testing.HubTest;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CategoryTest extends HubTest {
    @BeforeEach
    void addUser() {
        shop.given("PUT", "/v1/users/u1", withEmail(PHONE));
    }

    private void record(boolean granted, String scope) {
        hub.clock.advance(Duration.ofSeconds(1));
        shop.given(
                "POST",
                "/v1/consents",
                "{'user_id': 'u1', 'granted': %s, 'given_at': '%s', %s}"
                        .formatted(granted, hub.clock.instant(), scope));
    }

    @Test
    void anOptOutFromMarketingOnOneChannelStopsItsCategoryAndEveryBulkTypeThere() {
        record(false, "'channel': 'sms', 'category': 'marketing'");

        shop.sendCode("news", "'u1'").await("SUPPRESSED opted_out");
        shop.sendCode("upsell", "'u1'").await("SUPPRESSED opted_out");
        shop.sendCode("weekly", "'u1'").await("SUPPRESSED opted_out");
        shop.sendCode("likes", "'u1'").await("DELIVERED");
        shop.sendCode("plain", "'u1'").await("DELIVERED");
        shop.sendCode("letter", "'u1'").await("PROVIDER_ACCEPTED");
        assertThat(shop.get("/v1/consents?user_id=u1").at("/data/0/category")).isEqualTo("marketing");
        assertThat(shop.get("/v1/users/u1/preferences").at("/other_opt_outs/0/category"))
                .isEqualTo("marketing");
    }

    @Test
    void aPreferenceCanNameACategory() {
        shop.given("PUT", "/v1/users/u1/preferences", "{'opt_outs': [{'category': 'social'}]}");

        assertThat(shop.get("/v1/users/u1/preferences").at("/opt_outs/0/category"))
                .isEqualTo("social");
        shop.sendCode("likes", "'u1'").await("SUPPRESSED opted_out");
        shop.sendCode("news", "'u1'").await("DELIVERED");

        shop.given("PUT", "/v1/users/u1/preferences", "{'opt_outs': []}");
        shop.sendCode("likes", "'u1'").await("DELIVERED");
    }

    @Test
    void anOptInToMarketingLeavesAnOptOutFromANarrowerCategoryActive() {
        record(false, "'category': 'newsletters'");
        record(false, "'category': 'marketing'");

        record(true, "'category': 'marketing'");
        shop.sendCode("news", "'u1'").await("DELIVERED");
        shop.sendCode("weekly", "'u1'").await("SUPPRESSED opted_out");

        record(true, "'category': 'newsletters'");
        shop.sendCode("weekly", "'u1'").await("DELIVERED");
    }

    @Test
    void aCategoryThatWouldStopNothingIsRefused() {
        assertThat(shop.post("/v1/consents", "{'user_id': 'u1', 'granted': false, 'category': 'socal'}")
                        .errors())
                .singleElement()
                .asString()
                .contains("category: ", "social");
        assertThat(shop.put(
                                "/v1/users/u1/preferences",
                                "{'opt_outs': [{'category': 'social', 'notification_type': 'news'}]}")
                        .errors())
                .containsExactly("opt_outs[0].category: cannot be given together with notification_type");
    }
}
