package dev.barid.infra.address;

import static dev.barid.testing.Mutations.oneOf;
import static dev.barid.testing.Mutations.unlessRefused;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.i18n.phonenumbers.NumberParseException;
import com.google.i18n.phonenumbers.PhoneNumberUtil;
import com.google.i18n.phonenumbers.PhoneNumberUtil.PhoneNumberFormat;
import dev.barid.infra.input.BadValue;
import dev.barid.testing.Mutations;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import java.util.Optional;
import java.util.Random;
import java.util.TreeSet;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.Statistics;

class AddressPropertiesTest {
    private static final PhoneNumberUtil NUMBERS = PhoneNumberUtil.getInstance();

    @Property(tries = 200, seed = "1")
    void aNumberIsTheSameHoweverItsCountryPrintsIt(@ForAll Random random) {
        String region = oneOf(random, "GB", "US", "DE", "MY", "IT", "BR", "IN", "AR");
        var number = NUMBERS.getExampleNumberForType(region, PhoneNumberUtil.PhoneNumberType.MOBILE);
        number.setNationalNumber(number.getNationalNumber() / 10_000 * 10_000 + random.nextInt(10_000));
        String printed =
                NUMBERS.format(number, oneOf(random, PhoneNumberFormat.NATIONAL, PhoneNumberFormat.INTERNATIONAL));
        String pasted = "\u200E" + printed.replace(" ", oneOf(random, " ", "\u00A0", "–", "")) + "\u200B ";

        assertThat(PhoneNumbers.normalise(pasted, region))
                .isEqualTo("+" + number.getCountryCode() + number.getNationalNumber());
    }

    @Property(tries = 1_000, seed = "2")
    void aDamagedNumberIsRefusedOrBecomesOneThatStaysAsItIs(@ForAll Random random) {
        String region = oneOf(random, null, "GB", "US", "MY");
        String typed = Mutations.of(random, "+44 (0)7400 123456", "012-345 6789", "0015005550006", "447400123456.0");

        Optional<String> read = unlessRefused(BadValue.class, typed, text -> PhoneNumbers.normalise(text, region));

        Statistics.collect(read.isPresent());
        Statistics.coverage(cases -> cases.check(true).percentage(share -> share > 10 && share < 90));
        read.ifPresent(number -> {
            assertThat(number).as(typed).matches("\\+[1-9]\\d+");
            assertThat(unlessRefused(BadValue.class, number, text -> PhoneNumbers.normalise(text, region)))
                    .as(typed)
                    .contains(number);
            assertThat(PhoneNumbers.countryOf(number)).isNotEmpty();
        });
    }

    @Property(tries = 1_000, seed = "3")
    void aDamagedEmailAddressIsRefusedOrBecomesOneThatAMailCanCarry(@ForAll Random random) throws AddressException {
        String typed =
                Mutations.of(random, "Sam.O'Neil+shop@Example.ORG", "zoe@bücher.example", "a@xn--bcher-kva.example");

        Optional<String> address = unlessRefused(BadValue.class, typed, EmailAddresses::normalise);

        Statistics.collect(address.isPresent());
        Statistics.coverage(cases -> cases.check(true).percentage(share -> share > 10 && share < 90));
        if (address.isPresent()) {
            assertThat(new InternetAddress(address.get(), true).getAddress()).isEqualTo(address.get());
            assertThat(EmailAddresses.normalise(address.get())).isEqualTo(address.get());
        }
    }

    @Property(tries = 200, seed = "4")
    void anEmailAddressKeepsItsLocalPartAndGetsALowerCaseAsciiDomain(@ForAll Random random) {
        String local = Mutations.textOf(random, "aZ09+'_-", random.nextInt(1, 65));
        String domain = oneOf(random, "Bücher.Example", "XN--BCHER-KVA.example");

        assertThat(EmailAddresses.normalise(" " + local + "@" + domain + "\u200B"))
                .isEqualTo(local + "@xn--bcher-kva.example");
    }

    @Property(tries = 20, seed = "5")
    void aPlusSignAndDigitsAreReadAsTheLibrarysOwnParserReadsThem(@ForAll Random random) throws NumberParseException {
        for (int code : new TreeSet<>(NUMBERS.getSupportedCallingCodes())) {
            String region = NUMBERS.getRegionCodeForCountryCode(code);
            var example = NUMBERS.getExampleNumber(region);
            String prefix = oneOf(random, "", "0", "00", "1", "8", "15", NUMBERS.getNddPrefixForRegion(region, true));
            String national = example == null || random.nextBoolean()
                    ? Mutations.textOf(random, "0123456789", random.nextInt(5, 13))
                    : NUMBERS.getNationalSignificantNumber(example);
            String text = "+" + code + requireNonNullElse(prefix, "") + national;
            String home = oneOf(random, null, "GB", "US", "BR");

            assertThat(PlainNumbers.parse(text, home)).as(text).isEqualTo(NUMBERS.parse(text, home));
        }
    }

    @Property(tries = 1)
    void theCountryOfANumberIsWhatTheLibrarysOwnParserFinds() throws NumberParseException {
        PhoneNumberUtil library = PhoneNumberUtil.getInstance();
        for (String region : library.getSupportedRegions()) {
            String number = library.format(library.getExampleNumber(region), PhoneNumberUtil.PhoneNumberFormat.E164);
            assertThat(PhoneNumbers.countryOf(number))
                    .as(number)
                    .isEqualTo(library.getRegionCodeForNumber(library.parse(number, null)));
        }
    }
}
