package dev.barid.notification.model;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.catalog.Channel;
import dev.barid.catalog.SendingRules;
import dev.barid.catalog.template.Params;
import dev.barid.recipient.Contact;
import dev.barid.recipient.Device;
import dev.barid.recipient.UserDirectory;
import java.util.List;
import java.util.Optional;

/**
 * One recipient of a notification, with the parameters that hold for that one alone.
 *
 * @param devices for a type that can push. A push's own delivery holds only its own
 */
public record Addressee(
        @JsonProperty("contact") Contact contact,
        @JsonProperty("devices") List<Device> devices,
        @JsonProperty("params") Params params) {
    /** As the member can be reached now, with no parameters yet. */
    public static Addressee of(String tenant, SendingRules rules, AudienceMember member, UserDirectory directory) {
        Contact contact = directory.complete(tenant, member.contact());
        return new Addressee(
                contact,
                rules.allChannels().contains(Channel.PUSH) ? directory.devicesOf(tenant, contact) : List.of(),
                Params.NONE);
    }

    public Optional<String> addressOn(Channel channel) {
        return channel == Channel.PUSH ? devices.stream().map(Device::token).findFirst() : contact.addressOn(channel);
    }

    /** One for each delivery that the channel makes. Of devices that are all switched off, one is kept, to say so. */
    public List<Addressee> endpointsOn(Channel channel) {
        if (channel != Channel.PUSH || devices.isEmpty()) {
            return List.of(this);
        }
        List<Device> active = devices.stream().filter(Device::active).toList();
        return (active.isEmpty() ? devices.subList(devices.size() - 1, devices.size()) : active)
                .stream()
                        .map(device -> new Addressee(contact, List.of(device), params))
                        .toList();
    }
}
