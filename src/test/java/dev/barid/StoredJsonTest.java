package dev.barid;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonTypeName;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.domain.JavaMethodCall;
import com.tngtech.archunit.core.domain.ReferencedClassObject;
import dev.barid.catalog.template.Params;
import dev.barid.infra.Json;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.db.Row;
import dev.barid.notification.model.Addressee;
import dev.barid.notification.model.AudienceMember;
import dev.barid.recipient.Contact;
import dev.barid.recipient.consent.ConsentScope;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.introspect.BeanPropertyDefinition;
import tools.jackson.databind.introspect.ClassIntrospector;

/** Stored JSON outlives the code that wrote it, so renaming a class or a field must not change it. */
class StoredJsonTest {
    /** Those that are not read by {@link FieldEncryptor#decrypt} or {@link Row#json}. */
    private static final List<String> READ_ELSEWHERE = List.of(
            "dev.barid.audience.AudienceOffset",
            "dev.barid.catalog.TypeSnapshot",
            "dev.barid.channel.inbox.InboxTokens$Grant",
            "dev.barid.infra.backup.BackupManifest",
            "dev.barid.ingress.file.drop.DropResult");

    @Test
    void everyStoredKeyAndTypeHasAnExplicitName() {
        Set<Class<?>> stored = new HashSet<>();
        Stream.concat(classesReadFromRows(), READ_ELSEWHERE.stream().map(ArchitectureTest.CODE::get))
                .forEach(type -> addWithParts(Json.MAPPER.constructType(type.reflect()), stored));

        assertThat(stored).extracting(Class::getSimpleName).contains("Contact", "Receipt", "Schedule");
        assertThat(stored.stream().flatMap(type -> propertiesOf(type).stream()))
                .filteredOn(property -> !property.isExplicitlyNamed())
                .extracting(property -> property.getPrimaryMember().getFullName())
                .isEmpty();
        assertThat(stored.stream().filter(Class::isSealed).flatMap(type -> Stream.of(type.getPermittedSubclasses())))
                .isNotEmpty()
                .allMatch(type -> type.isAnnotationPresent(JsonTypeName.class));
    }

    @Test
    void anAddresseeAndAMemberAreStoredWithoutWhatIsEmptyAndAreReadWithOrWithoutIt() {
        var contact = new Contact(null, "+447400123456", null, null, null);
        var addressee = new Addressee(contact, List.of(), Params.NONE);
        AudienceMember member = AudienceMember.of(7, contact, Params.NONE);
        String full = """
                {"user_id":null,"phone":"+447400123456","email":null,"time_zone":null,"locale":null}""";

        assertThat(Json.compactText(addressee)).isEqualTo("{\"contact\":{\"phone\":\"+447400123456\"}}");
        assertThat(Json.compactText(member)).isEqualTo("{\"row\":7,\"contact\":{\"phone\":\"+447400123456\"}}");
        assertThat(List.of(Json.compactText(addressee), "{\"contact\":" + full + ",\"devices\":[],\"params\":{}}"))
                .extracting(json -> Json.MAPPER.readValue(json, Addressee.class))
                .containsOnly(addressee);
        assertThat(List.of(
                        Json.compactText(member),
                        "{\"row\":7,\"contact\":" + full + ",\"columns\":{},\"repeated\":[],\"opted_out\":false}"))
                .extracting(json -> Json.MAPPER.readValue(json, AudienceMember.class))
                .containsOnly(member);
    }

    @Test
    void aMemberKeepsAllThatIsNotEmpty() {
        var columns = new Params(Map.of("name", "", "vip", false, "items", List.of(Map.of("size", "M"), "gift")));
        var member = new AudienceMember(
                0, Contact.NOBODY, columns, List.of("sam@example.org"), true, List.of(ConsentScope.EVERYTHING));

        assertThat(Json.MAPPER.readValue(Json.compactBytes(member), AudienceMember.class))
                .isEqualTo(member);
    }

    /** The class literals of each method that decrypts a value or reads a JSON column. */
    private static Stream<JavaClass> classesReadFromRows() {
        Set<JavaCodeUnit> readers = Stream.concat(callsOf(FieldEncryptor.class, "decrypt"), callsOf(Row.class, "json"))
                .map(JavaMethodCall::getOrigin)
                .collect(toSet());
        return readers.stream()
                .flatMap(reader -> reader.getReferencedClassObjects().stream())
                .map(ReferencedClassObject::getRawType);
    }

    private static Stream<JavaMethodCall> callsOf(Class<?> owner, String method) {
        List<JavaMethodCall> calls = ArchitectureTest.CODE.get(owner).getMethodCallsToSelf().stream()
                .filter(call -> call.getName().equals(method))
                .toList();
        assertThat(calls).as("calls of " + method).isNotEmpty();
        return calls.stream();
    }

    private static void addWithParts(JavaType type, Set<Class<?>> found) {
        if (type.isContainerType()) {
            addWithParts(type.getContentType(), found);
        }
        Class<?> raw = type.getRawClass();
        if (raw.getPackageName().startsWith("dev.barid") && !raw.isArray() && !raw.isEnum() && found.add(raw)) {
            propertiesOf(raw).forEach(property -> addWithParts(property.getPrimaryType(), found));
            if (raw.isSealed()) {
                Stream.of(raw.getPermittedSubclasses())
                        .forEach(kind -> addWithParts(Json.MAPPER.constructType(kind), found));
            }
        }
    }

    /** None for a class that is written as a single value. */
    private static List<BeanPropertyDefinition> propertiesOf(Class<?> raw) {
        JavaType type = Json.MAPPER.constructType(raw);
        ClassIntrospector introspector = Json.MAPPER.serializationConfig().classIntrospectorInstance();
        BeanDescription description =
                introspector.introspectForSerialization(type, introspector.introspectClassAnnotations(type));
        return description.findJsonValueAccessor() == null ? description.findProperties() : List.of();
    }
}
