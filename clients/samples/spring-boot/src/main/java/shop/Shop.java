package shop;

import static org.springframework.web.util.HtmlUtils.htmlEscape;

import dev.barid.client.BaridClient;
import dev.barid.client.callback.CallbackVerifier;
import dev.barid.client.callback.InvalidCallbackException;
import dev.barid.client.model.Channel;
import dev.barid.client.model.NotificationRequest;
import dev.barid.client.model.PreferenceChange;
import dev.barid.client.model.PreferenceChanges;
import dev.barid.client.model.Recipient;
import dev.barid.client.model.TypePreference;
import java.util.Map;
import java.util.Objects;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/**
 * Sends a note, reads its status, shows a settings screen and takes callbacks. It has no login. A real application
 * takes the user from its session.
 */
@SpringBootApplication
@RestController
public class Shop {
    private static final String TOGGLE = "<p>%s by %s: %s <button name=\"change\" value=\"%s %2$s %b\"%s>Switch</button>";

    private final BaridClient barid;
    private final CallbackVerifier verifier;
    private final ApplicationEventPublisher events;

    Shop(BaridClient barid, CallbackVerifier verifier, ApplicationEventPublisher events) {
        this.barid = barid;
        this.verifier = verifier;
        this.events = events;
    }

    public static void main(String[] args) {
        SpringApplication.run(Shop.class, args);
    }

    @PostMapping("/notes")
    String send(@RequestParam String user, @RequestParam String phone, @RequestBody String text) {
        var note = new NotificationRequest()
                .notificationType("note")
                .templateParams(Map.of("text", text))
                .addRecipientsItem(new Recipient().userId(user).phone(phone));
        return barid.send(note).getNotificationId().toString();
    }

    @GetMapping("/notes")
    String status(@RequestParam String id) {
        var deliveries = barid.notifications().listDeliveries(id).execute().getData();
        return deliveries.get(0).getState().toString();
    }

    @GetMapping(path = "/settings", produces = MediaType.TEXT_HTML_VALUE)
    String settings(@RequestParam String user) {
        var types = barid.recipients().getEffectivePreferences(user).execute().getData();
        var page = new StringBuilder("<form method=\"post\">");
        for (TypePreference type : types) {
            type.getChannels()
                    .forEach((channel, toggle) -> page.append(TOGGLE.formatted(
                            htmlEscape(Objects.requireNonNullElse(type.getTitle(), type.getNotificationType())),
                            channel,
                            toggle.getEnabled() ? "on" : "off",
                            htmlEscape(type.getNotificationType()),
                            !toggle.getEnabled(),
                            toggle.getLocked() ? " disabled" : "")));
        }
        return page + "</form>";
    }

    @PostMapping(path = "/settings", produces = MediaType.TEXT_HTML_VALUE)
    String change(@RequestParam String user, @RequestParam String change) {
        String[] parts = change.split(" ", 3);
        var changes = new PreferenceChanges()
                .addChangesItem(new PreferenceChange()
                        .notificationType(parts[0])
                        .channel(Channel.fromValue(parts[1]))
                        .enabled(Boolean.valueOf(parts[2])));
        barid.recipients().changePreferences(user, changes).execute();
        return settings(user);
    }

    @PostMapping("/barid")
    void callback(@RequestHeader HttpHeaders headers, @RequestBody byte[] body) {
        verifier.verify(headers::getFirst, body).delivery().ifPresent(events::publishEvent);
    }

    @ExceptionHandler(InvalidCallbackException.class)
    @ResponseStatus(HttpStatus.BAD_REQUEST)
    void refuse() {}
}
