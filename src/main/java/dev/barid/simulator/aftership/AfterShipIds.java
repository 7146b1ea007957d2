package dev.barid.simulator.aftership;

import dev.barid.simulator.core.tracking.RegisteredParcels;
import dev.barid.simulator.core.tracking.SimulatedParcel;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** AfterShip's ids of trackings. An id ends in its parcel's serial number, so that ids need no index. */
final class AfterShipIds {
    private static final Pattern WELL_FORMED = Pattern.compile("[A-Za-z0-9_-]{1,128}");
    private static final Pattern ISSUED = Pattern.compile("[0-9a-f]{32}");

    private AfterShipIds() {}

    static String of(SimulatedParcel parcel) {
        return DigestUtils.sha256Hex(parcel.number).substring(0, 16) + "%016x".formatted(parcel.serial);
    }

    static boolean isWellFormed(String id) {
        return WELL_FORMED.matcher(id).matches();
    }

    static @Nullable SimulatedParcel find(String id, RegisteredParcels parcels) {
        SimulatedParcel parcel = ISSUED.matcher(id).matches()
                ? parcels.bySerial().get(Long.parseUnsignedLong(id.substring(16), 16))
                : null;
        return parcel != null && of(parcel).equals(id) ? parcel : null;
    }
}
