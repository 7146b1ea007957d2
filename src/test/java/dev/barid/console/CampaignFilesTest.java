package dev.barid.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.testing.Api;
import dev.barid.testing.HubTest;
import java.util.List;
import org.junit.jupiter.api.Test;

class CampaignFilesTest extends HubTest {
    private final ConsoleSession admin = ConsoleSession.as(hub, "admin");

    @Test
    void everyRefusedRowIsInTheDownloadAndNoHeadingBecomesAFormula() {
        String audience = shop.audienceOf("=phone,first name\n07400100001,Sam\n" + "nonsense,Kim\n".repeat(2_100));

        List<String> lines = admin.get("/console/campaigns/audiences/shop/" + audience + "/faults.csv")
                .body()
                .lines()
                .toList();

        assertThat(lines).hasSize(2_101);
        assertThat(lines.get(1)).startsWith("3,'=phone,");
        assertThat(lines.get(2_100)).startsWith("2102,");
    }

    @Test
    void aBadAddressRefusesARowOnlyIfTheTypeNeedsItOrNothingElseNamesThePerson() {
        String file =
                "phone,email,first name,Accepts Marketing,City\n07400100001,broken,Sam,yes,Leeds\n,broken,Kim,yes,York\nbroken,lee@example.org,Lee,yes,Hull\n";

        Api.Answer bySms = shop.postExactly("/v1/imports/notifications?notification_type=offer", file);
        Api.Answer byMail = shop.postExactly("/v1/imports/notifications?notification_type=letter", file);

        assertThat(List.of(bySms.at("/accepted"), byMail.at("/accepted"))).containsOnly("1");
        assertThat(bySms.rowErrors())
                .hasSize(3)
                .filteredOn(error -> error.endsWith("kept without it"))
                .singleElement()
                .asString()
                .startsWith("2 email");
        assertThat(byMail.rowErrors())
                .hasSize(3)
                .filteredOn(error -> error.endsWith("kept without it"))
                .singleElement()
                .asString()
                .startsWith("4 phone");
        assertThat(admin.text("/console/campaigns/" + bySms.at("/notification_id")))
                .contains("nothing from the column “City”.");
    }
}
