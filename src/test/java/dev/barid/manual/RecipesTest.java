package dev.barid.manual;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.barid.infra.Json;
import dev.barid.simulator.core.message.MessageCall;
import dev.barid.testing.Api;
import dev.barid.testing.HubTest;
import dev.barid.testing.Manual;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.TemporalAdjusters;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows the tutorial and each recipe as it is written. {@link Walkthrough} checks the answers that a page shows. */
@Tag("slow")
class RecipesTest extends HubTest {
    private static final ZoneId TOKYO = ZoneId.of("Asia/Tokyo");
    private static final ZoneId LONDON = ZoneId.of("Europe/London");

    private ReadersHome home;

    @BeforeEach
    void initAHome(@TempDir Path folder) throws IOException {
        home = new ReadersHome(hub, folder);
    }

    @AfterEach
    void putTheHubsFilesBack() throws IOException {
        home.close();
    }

    /** {@code ReadmeIT} runs the first section, which starts the hub. */
    @Test
    void theTutorial() {
        var tutorial = new Walkthrough(hub, home, "tutorial.md", UnaryOperator.identity());

        tutorial.follow("Send a login code", "See that it was delivered", "Write your own type", "Send it to a user");

        assertThat(twilio.calls()).extracting(MessageCall::to).containsExactly(PHONE, "+447400123457");
        assertThat(inboxOf("sam")).containsExactly("You have £10.00 to spend.");
    }

    @Test
    void aLoginCodeIsSentOnceFallsBackAndStaysInItsCountries() {
        Walkthrough recipe = recipe("login-codes");

        recipe.follow("Define the type", "Send a code", "Send a code");
        eventually(() -> assertThat(hub.countDeliveries("state = 'DELIVERED'")).isOne());
        recipe.follow("Guard against SMS pumping");
        assertThat(twilio.calls()).extracting(MessageCall::text).containsExactly("493021 is your Acme code.");

        recipe.follow("Try the fallback");
        hub.settle();
        assertThat(smtp.calls()).isEmpty();
        advance(1);
        recipe.follow("A minute later");
        assertThat(smtp.calls()).hasSize(1);
    }

    @Test
    void aSixthLoginCodeInAnHourIsNotSent() {
        recipe("login-codes").follow("Define the type");

        for (int code = 1; code <= 5; code++) {
            shop.sendCode("login.code", PHONE).await("DELIVERED");
        }

        shop.sendCode("login.code", PHONE).await("SUPPRESSED frequency_cap");
    }

    @Test
    void anOrderMailIsSentOnceWithItsLinesAndItsInvoice() {
        recipe("order-mail").follow("Define the type", "Preview it", "Send it", "Send it", "Find it again");

        assertThat(smtp.calls()).singleElement().satisfies(mail -> {
            assertThat(mail.subject()).isEqualTo("Order A-1001: £209.95");
            assertThat(mail.html()).contains("<!doctype html>", "<li>Red bike: £200.00</li><li>Bell: £9.95</li>");
            assertThat(mail.fields()).containsValue("invoice.txt");
        });
    }

    @Test
    void twelvePeopleLikedYourListing() {
        String section = "12 people liked your listing";
        Walkthrough recipe = shortRecipe("digest", section);

        recipe.follow(section);
        recipe.repeat(section, 11);
        advance(10);
        recipe.repeat(section, 1);
        advance(10);

        assertThat(inboxOf("sam")).containsExactly("12 people liked Red bike", "Kim liked Red bike");
    }

    @Test
    void aWeeklySummary() {
        String section = "A weekly summary";
        Walkthrough recipe = shortRecipe("digest", section);
        ZonedDateTime now = hub.clock.instant().atZone(TOKYO);
        ZonedDateTime monday =
                now.with(TemporalAdjusters.nextOrSame(DayOfWeek.MONDAY)).with(LocalTime.of(9, 0));
        Duration untilMonday = Duration.between(now, monday.isAfter(now) ? monday : monday.plusWeeks(1));

        recipe.follow(section);
        recipe.repeat(section, 2);
        hub.advance(untilMonday.minusMillis(1));
        assertThat(smtp.calls()).isEmpty();
        hub.advance(Duration.ofMillis(1));

        assertThat(smtp.calls()).extracting(MessageCall::subject).containsExactly("Your week: 3 sold");
        assertThat(smtp.calls().get(0).text()).startsWith("Red bike, Red bike, Red bike");
    }

    @Test
    void aCartReminderThatAPurchaseCancels() {
        String section = "A cart reminder that a purchase cancels";
        Walkthrough recipe = shortRecipe("reminders", section, "At the purchase");

        recipe.follow(section, "At the purchase");
        advance(240);
        assertThat(smtp.calls()).isEmpty();

        recipe.repeat(section, 2);
        advance(240);
        assertThat(smtp.calls()).extracting(MessageCall::subject).containsExactly("Your cart is waiting");
    }

    @Test
    void pushNowAndEmailIfUnread() {
        String section = "Push now, e-mail if unread";
        Walkthrough recipe = shortRecipe("reminders", section);
        shop.put("/v1/users/sam/devices/" + "5a".repeat(32), "{'platform': 'apns'}");

        recipe.follow(section);
        hub.settle();
        shop.given("POST", "/v1/users/sam/inbox/read", "");
        hub.settle();
        recipe.repeat(section, 1);
        advance(30);

        assertThat(hub.countDeliveries("channel = 'push' AND state = 'PROVIDER_ACCEPTED'"))
                .isEqualTo(2);
        assertThat(smtp.calls()).extracting(MessageCall::subject).containsExactly("An unread message");
    }

    @Test
    void everyoneWhoWatchesAListing() {
        String[] sections = {"Define the type", "Subscribe and send"};

        shortRecipe("topics", sections).follow(sections);

        assertThat(Stream.of("sam", "kim", "seller").map(this::inboxOf))
                .containsExactly(List.of("Red bike is now £80"), List.of("Red bike is now £80"), List.of());
    }

    @Test
    void aCampaignReachesEachZoneInItsMorningAndLeavesOutWhoSaidNo() {
        LocalDate day = LocalDate.ofInstant(hub.clock.instant(), TOKYO).plusDays(1);
        var recipe =
                new Walkthrough(hub, home, "recipes/campaign.md", text -> text.replace("2027-03-14", day.toString()));

        recipe.follow("Upload the list", "Do a dry run", "Schedule it", "Pause or cancel it");
        advanceTo(day.atTime(8, 59).atZone(TOKYO));
        assertThat(smtp.calls()).isEmpty();
        advanceTo(day.atTime(9, 15).atZone(TOKYO));
        assertThat(smtp.calls()).extracting(MessageCall::to).containsExactly("kim@example.org");
        advanceTo(day.atTime(9, 15).atZone(LONDON));
        recipe.follow("See how it went");

        assertThat(smtp.calls()).extracting(MessageCall::to).containsExactly("kim@example.org", EMAIL);
        assertThat(smtp.calls().get(1).text()).contains("Hello Sam,", "Unsubscribe: " + hub.url());
    }

    @Test
    void aCustomerHearsOfAParcelTwiceAndARefusedNumberIsCorrected() {
        Walkthrough recipe = recipe("parcels");

        recipe.follow("Choose what the customer is told", "Register a parcel", "Play the carrier");
        eventually(() -> assertThat(smtp.calls()).hasSize(1));
        advance(1);
        recipe.follow("Deliver it", "Correct a refused number");
        hub.settle();

        assertThat(smtp.calls())
                .extracting(MessageCall::to, MessageCall::subject)
                .containsExactly(tuple(EMAIL, "Your parcel is on its way"), tuple(EMAIL, "Your parcel has arrived"));
        assertThat(smtp.calls().get(0).text()).contains(hub.url() + "/t/");
    }

    @Test
    void aToggleStopsOneChannelAndTheTokenOpensTheScreen() {
        Walkthrough recipe = recipe("settings-screen");

        recipe.follow("Give each type a title", "Show the toggles", "Save a change", "Use the ready-made screen");

        assertThat(inboxOf("sam")).containsExactly("Someone offers £80.");
        assertThat(smtp.calls()).isEmpty();
        String token = Json.MAPPER.readTree(recipe.lastOutput()).path("token").asString();
        assertThat(Api.tenant(hub.url(), token)
                        .unchecked("GET", "/v1/users/sam/preferences/effective", "", "Origin", "https://shop.example")
                        .text())
                .contains("Offers on your listings");
    }

    @Test
    void aCodeWaitsOutARefusedLogin() {
        Walkthrough recipe = recipe("outage");

        recipe.follow("See what is wrong");
        assertThat(recipe.lastOutput()).containsPattern("twilio .* PAUSED");
        recipe.follow("Mend it");
        hub.advance(Duration.ofSeconds(30));
        recipe.follow("Half a minute later");

        assertThat(twilio.calls()).filteredOn(MessageCall::accepted).hasSize(1);
    }

    @Test
    void codesFailOverToASecondProviderAndComeBack() {
        Walkthrough recipe = recipe("outage");

        recipe.follow("Fail over to a second provider", "Take an account out by hand");
        shop.sendCode("auth.otp", "+447400123458").await("DELIVERED");
        recipe.follow("When the provider is well again");
        shop.sendCode("auth.otp", "+447400123459").await("DELIVERED");

        assertThat(twilio.calls())
                .extracting(MessageCall::to, MessageCall::accepted)
                .containsExactly(tuple("+447400123457", false), tuple("+447400123459", true));
        assertThat(hub.simulator.vonage().calls())
                .extracting(MessageCall::to)
                .containsExactly("+447400123457", "+447400123458");
    }

    @Test
    void aMovedWorkflowKeepsTheImportedOptOuts() {
        recipe("from-novu-or-knock").follow("Import users and opt-outs", "Rewrite a workflow", "Trigger it");

        advance(5);
        assertThat(Stream.of("sam", "kim").map(this::inboxOf)).containsOnly(List.of("New comments on Red bike: 1"));
        assertThat(smtp.calls()).isEmpty();
        advance(60);

        assertThat(smtp.calls())
                .extracting(MessageCall::to, MessageCall::subject)
                .containsExactly(tuple(EMAIL, "Sam, you have comments on Red bike"));
    }

    @Test
    void everySectionWithAnExampleIsNamedInThisClass() throws IOException {
        String source = Files.readString(Path.of("src/test/java/dev/barid/manual/RecipesTest.java"));

        try (Stream<Path> pages = Files.list(Path.of("docs/recipes"))) {
            assertThat(pages.flatMap(page -> Manual.blocksIn("recipes/" + page.getFileName()).stream())
                            .map(block -> '"' + block.heading() + '"'))
                    .isNotEmpty()
                    .allMatch(source::contains);
        }
    }

    private Walkthrough recipe(String name) {
        return new Walkthrough(hub, home, "recipes/" + name + ".md", UnaryOperator.identity());
    }

    /** A workflow's recipe, which takes under 20 lines and expects a profile. */
    private Walkthrough shortRecipe(String name, String... sections) {
        shop.put("/v1/users/sam", "{'email': '" + EMAIL + "', 'time_zone': 'Asia/Tokyo'}");
        Walkthrough recipe = recipe(name);
        assertThat(recipe.linesUnder(sections)).isLessThan(20);
        return recipe;
    }

    private void advance(int minutes) {
        hub.advance(Duration.ofMinutes(minutes));
    }

    private void advanceTo(ZonedDateTime time) {
        hub.advance(Duration.between(hub.clock.instant(), time.toInstant()));
    }

    /** Once the hub has done all that it can, oldest first. */
    private List<String> inboxOf(String user) {
        hub.settle();
        var bodies =
                new ArrayList<>(shop.get("/v1/users/" + user + "/inbox").json().findValuesAsString("body"));
        Collections.reverse(bodies);
        return bodies;
    }
}
