package dev.barid.console.pages.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barid.infra.crypto.Encrypted;
import dev.barid.infra.crypto.FieldEncryptor;
import java.util.Base64;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Encrypts what may hold an address before it goes into a URL, and so into logs and the browser's history. */
@Component
public class UrlTokens {
    private static final UUID SEARCH = UUID.nameUUIDFromBytes("console search".getBytes(UTF_8));
    private static final UUID PERSON = UUID.nameUUIDFromBytes("console person".getBytes(UTF_8));

    private final FieldEncryptor encryptor;

    UrlTokens(FieldEncryptor encryptor) {
        this.encryptor = encryptor;
    }

    String ofSearch(String text) {
        return encrypt(SEARCH, text);
    }

    Optional<String> readSearch(String token) {
        return decrypt(SEARCH, token, String.class);
    }

    public String of(Person person) {
        return encrypt(PERSON, person);
    }

    public Optional<Person> readPerson(String token) {
        return decrypt(PERSON, token, Person.class);
    }

    private String encrypt(UUID context, Object value) {
        return Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString(encryptor.encrypt(context, value).bytes());
    }

    private <T> Optional<T> decrypt(UUID context, String token, Class<T> type) {
        try {
            return Optional.of(encryptor.decrypt(
                    context, new Encrypted(Base64.getUrlDecoder().decode(token)), type));
        } catch (RuntimeException damaged) {
            return Optional.empty();
        }
    }
}
