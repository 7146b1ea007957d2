package dev.barid.infra.address;

public final class PhoneSpellings {
    private PhoneSpellings() {}

    public static boolean existIn(String country) {
        return Addresses.hasSecondSpellings(country);
    }
}
