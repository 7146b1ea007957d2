package dev.barid.catalog.template;

import java.util.Map;
import java.util.TreeMap;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;

/** Writes parameters as an object with sorted keys. Jackson would build a serializer of maps anew for each value. */
final class ParamsSerializer extends ValueSerializer<Params> {
    @Override
    public void serialize(Params params, JsonGenerator out, SerializationContext context) {
        out.writeStartObject();
        for (Map.Entry<String, Object> param : new TreeMap<>(params.values()).entrySet()) {
            out.writeName(param.getKey());
            if (param.getValue() instanceof String text) {
                out.writeString(text);
            } else {
                context.writeValue(out, param.getValue());
            }
        }
        out.writeEndObject();
    }

    @Override
    public boolean isEmpty(SerializationContext context, Params params) {
        return params.values().isEmpty();
    }
}
