package dev.barid.tabular.model;

import static dev.barid.tabular.TestTables.read;
import static dev.barid.tabular.TestTables.refusal;
import static dev.barid.tabular.TestTables.shown;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HeaderRowTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "BMW owners, March; final",
                "Each phone number was checked",
                "Check name, phone, and address",
                "Check name; phone; and address",
                "Phone:,020 7946 0000",
                "User,sam",
                "Mobile",
                "[Confidential]",
                "\"Spring sale",
                "\"Spring\" sale"
            })
    void aTitleIsNotTheHeader(String title) {
        assertThat(shown(title + "\n\nname,phone\nSam,07400123456\n"))
                .containsExactly("4 {name:'Sam',phone:'07400123456'}");
    }

    @Test
    void aRowWhoseValuesAreHeadingsIsData() {
        assertThat(shown("User\nuser_id,channel,device\nu1,email,mobile\nu2,sms,tablet\n"))
                .containsExactly(
                        "3 {user_id:'u1',channel:'email',device:'mobile'}",
                        "4 {user_id:'u2',channel:'sms',device:'tablet'}");
    }

    @Test
    void aLineKnowsHowTheFileSpellsEachHeading() {
        TableRow line = read("E-mail,Time Zone,First Name\na@x.org\n").get(0);

        assertThat(line.headings())
                .isEqualTo(Map.of("email", "E-mail", "time_zone", "Time Zone", "firstname", "First Name"));
    }

    @Test
    void twoColumnsThatCouldBothBeThePhoneAreRefusedByName() {
        assertThat(refusal("List\nPhone,name,Mobile\n07400123456,Sam,07400123457\n"))
                .contains("INVALID", "row 2", "A (\"Phone\")", "C (\"Mobile\")")
                .doesNotContain("0740");
    }

    @Test
    void aHeadingThatOnlyStartsLikeThePhoneIsAnotherColumn() {
        assertThat(shown("Phone,Phone type\n07400123456,phone\n"))
                .containsExactly("2 {phone:'07400123456',phonetype:'phone'}");
    }

    @Test
    void twoOtherColumnsOfOneNameAreAFaultOnlyWhereTheyDisagree() {
        assertThat(shown("user,Note,note\nu1,a,a\nu2,,b\nu3,a,b\n"))
                .containsExactly(
                        "2 {user_id:'u1',note:'a'}", "3 {user_id:'u2',note:'b'}", "4 {user_id:'u3',note:null} !note");
    }

    @Test
    void aHeaderRepeatedInAnotherOrderIsRefused() {
        assertThat(refusal("user,first,last\nu1,Sam,Lee\nuser,last,first\nu2,Kim,Al\n"))
                .contains("Row 3", "row 1");
    }

    @Test
    void aHeaderWithNoRowsGivesNoLines() {
        assertThat(read("phone;name\n")).isEmpty();
    }

    @Test
    void aHeaderWithTooManyNamesIsRefused() {
        String names = IntStream.range(0, TableLimits.NAMED_COLUMNS)
                .mapToObj(i -> ",c" + i)
                .collect(Collectors.joining());

        assertThat(refusal("user" + names + "\nu1\n")).startsWith("TOO_LARGE");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "E-mail\na@x.org\n",
                "\"email\"\n\"a@x.org\"\n",
                "email;\na@x.org;\n",
                "\na@x.org",
                "\n\"a@x.org\"",
                ";\na@x.org;"
            })
    void oneColumnIsReadWithOrWithoutItsHeading(String file) {
        assertThat(shown(file)).containsExactly("2 {email:'a@x.org'}");
    }

    @Test
    void inAListWithoutAHeaderEachValueNamesItsColumn() {
        assertThat(shown("a@x.org\n+44 7400 123456\nunknown\nemail\nb@x.org\nc@x.org,d@x.org\n"))
                .containsExactly(
                        "1 {email:'a@x.org'}",
                        "2 {phone:'+44 7400 123456'}",
                        "3 {} !",
                        "5 {email:'b@x.org'}",
                        "6 {} !");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Sam\na@x.org\n",
                "a@x.org,Sam\nb@x.org,Kim\n",
                "contact;name\na@x.org;Sam\n",
                "to,via\na@x.org,email\nb@x.org,email\n"
            })
    void aFileWithoutAHeaderIsToldWhichHeadingsWereExpected(String file) {
        assertThat(refusal(file))
                .contains("INVALID", "user_id", "phone number", "email")
                .doesNotContain("Sam", "x.org");
    }
}
