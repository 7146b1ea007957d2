package dev.barid.shipment.intake;

import dev.barid.platform.Ids;
import dev.barid.platform.input.Problem;
import dev.barid.provider.Account;
import dev.barid.shipment.Parcel;
import dev.barid.shipment.Registration;
import dev.barid.shipment.Shipment;
import dev.barid.shipment.Trackers;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The locked parcels of some numbers, and the rule for which of them a shipment is. */
final class Namesakes {

    private final Map<String, List<Parcel>> byNumber = new HashMap<>();
    private final Set<Parcel> touched = new LinkedHashSet<>();
    private final Trackers trackers;
    private final Account account;
    private final Instant now;
    private int arrivals;

    Namesakes(List<Parcel> locked, Trackers trackers, Account account, Instant now) {
        locked.forEach(parcel -> withNumber(parcel.key().number()).add(parcel));
        this.trackers = trackers;
        this.account = account;
        this.now = now;
    }

    private List<Parcel> withNumber(String number) {
        return byNumber.computeIfAbsent(number, any -> new ArrayList<>());
    }

    /** The parcel that this tenant already follows under that number. Only two carriers that were both named differ. */
    Optional<Parcel> followedBy(String tenant, String number, @Nullable String carrier) {
        List<Parcel> own = withNumber(number).stream()
                .filter(parcel -> parcel.followerOf(tenant).isPresent())
                .toList();
        return first(own, parcel -> carrier == null || parcel.hasCarrier(carrier))
                // Another provider's codes for carriers cannot be compared with this one's.
                .or(() -> first(own, parcel -> parcel.askedCarrier() == null || !isOnAccount(parcel)));
    }

    /** Hears of a shipment that its tenant has sent before. If its account is gone, it moves to the present one. */
    void again(Parcel parcel, Shipment shipment, Submission submission) {
        if (trackers.named(parcel.key().account()).isEmpty()) {
            letGo(parcel, shipment);
            add(shipment, submission);
        } else {
            parcel.follow(shipment, isOnAccount(parcel) ? submission.carrier() : null, submission.destination(), now);
            touched.add(parcel);
        }
    }

    void add(Shipment shipment, Submission submission) {
        join(parcelFor(shipment, submission), shipment, submission);
    }

    /** The one that another tenant has under that number, or else a new one. */
    private Parcel parcelFor(Shipment shipment, Submission submission) {
        String carrier = submission.carrier();
        List<Parcel> others = withNumber(submission.number()).stream()
                .filter(parcel -> isOnAccount(parcel)
                        && parcel.followerOf(shipment.tenant()).isEmpty())
                .toList();
        return first(others, other -> carrier == null ? other.askedCarrier() == null : other.hasCarrier(carrier))
                .or(() -> first(
                        others,
                        other -> carrier == null
                                ? other.registration() != Registration.NEEDS_CORRECTION
                                : other.carrier() == null))
                .or(() -> first(others, Parcel::isBlank))
                .orElseGet(() -> create(submission.number()));
    }

    private void join(Parcel parcel, Shipment shipment, Submission submission) {
        arrivals += parcel.isBlank() ? 1 : 0;
        parcel.follow(shipment, submission.carrier(), submission.destination(), now);
        touched.add(parcel);
    }

    Optional<Parcel> followedAs(UUID shipment, String number) {
        return first(withNumber(number), parcel -> parcel.isFollowedBy(shipment));
    }

    /** Null on another account, whose codes mean nothing to this one. */
    @Nullable
    String askedCarrierOf(Parcel parcel) {
        return isOnAccount(parcel) ? parcel.askedCarrier() : null;
    }

    /** The parcel that it leaves is stopped, unless another tenant follows it. */
    void correct(Parcel parcel, Shipment shipment, Submission corrected) {
        touched.add(parcel);
        if (!parcel.isParked()
                && corrected.number().equals(parcel.key().number())
                && Objects.equals(corrected.carrier(), askedCarrierOf(parcel))
                && corrected.destination().equals(parcel.destination())) {
            return;
        }
        letGo(parcel, shipment);
        if (followedBy(shipment.tenant(), corrected.number(), corrected.carrier())
                .isPresent()) {
            throw new Problem(
                    Problem.Code.WRONG_STATE, "Another of this tenant's shipments has that number. Stop this one.");
        }
        Parcel target = parcelFor(shipment, corrected);
        if (!target.equals(parcel)) {
            shipment.startOver();
        }
        join(target, shipment, corrected);
        if (target.equals(parcel)) {
            target.redirect(corrected.destination());
        }
    }

    private void letGo(Parcel parcel, Shipment shipment) {
        parcel.letGo(shipment, now);
        touched.add(parcel);
    }

    Set<Parcel> touched() {
        return touched;
    }

    /** How many parcels have come to need registering. */
    int arrivals() {
        return arrivals;
    }

    private Parcel create(String number) {
        int variant = withNumber(number).stream()
                .filter(this::isOnAccount)
                .mapToInt(parcel -> parcel.key().variant() + 1)
                .max()
                .orElse(0);
        var parcel = new Parcel(
                new Parcel.Key(Ids.at(now), number, account.name(), variant), trackers.termsOf(account.name()));
        withNumber(number).add(parcel);
        return parcel;
    }

    private boolean isOnAccount(Parcel parcel) {
        return parcel.key().account().equals(account.name());
    }

    private static Optional<Parcel> first(List<Parcel> parcels, Predicate<Parcel> fits) {
        return parcels.stream().filter(fits).findFirst();
    }
}
