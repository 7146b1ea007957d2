package dev.barid.catalog;

import dev.barid.platform.input.Field;
import dev.barid.platform.input.Values;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Reads a type's {@code templates}, with the files and layouts that they name. */
final class TemplateReader {
    private static final Pattern DATA_KEY = Pattern.compile(
            "(?i)(?!(aps|from|message_type|collapse_key|notification|url|delivery_id|report_url)$|google|gcm)[\\w.-]{1,64}");

    private final TemplateFiles files;
    private final TemplateCheck check;

    TemplateReader(TemplateFiles files, TemplateCheck check) {
        this.files = files;
        this.check = check;
    }

    NavigableMap<Integer, Templates> versions(Field templates, Collection<Channel> needed) {
        if (templates.entries().isEmpty()) {
            templates.fault("must hold at least one version");
        }
        var versions = new TreeMap<Integer, Templates>();
        for (Field version : templates.entries()) {
            needed.forEach(channel -> version.at(channel.toString()).required());
            var locales = new HashMap<String, Map<Channel, MessageTemplate>>();
            for (Field locale : version.at("locales").entries()) {
                locale.nameAs(Values::locale).ifPresent(tag -> {
                    if (locales.put(tag, channels(locale)) != null) {
                        locale.fault("is a second name for " + tag);
                    }
                });
            }
            var read = new Templates(channels(version), locales);
            version.nameAs(Values.integer(1, Integer.MAX_VALUE)).ifPresent(number -> versions.put(number, read));
        }
        return versions;
    }

    private Map<Channel, MessageTemplate> channels(Field language) {
        var templates = new EnumMap<Channel, MessageTemplate>(Channel.class);
        for (Channel channel : Channel.values()) {
            Field template = language.at(channel.toString());
            if (template.present()) {
                templates.put(
                        channel,
                        switch (channel) {
                            case SMS -> sms(template);
                            case EMAIL -> email(template);
                            case PUSH, INBOX -> forApp(template);
                        });
                template.refuseUnknownKeys();
            }
        }
        language.refuseUnknownKeys();
        return templates;
    }

    private MessageTemplate sms(Field template) {
        return new MessageTemplate(
                Map.of(Part.BODY, template.at("body").required().or("", check::content)), null);
    }

    private MessageTemplate forApp(Field template) {
        var parts = new EnumMap<Part, String>(Part.class);
        template.at("title").optional(check::subject).ifPresent(source -> parts.put(Part.TITLE, source));
        parts.put(Part.BODY, template.at("body").required().or("", check::content));
        template.at("url").optional(check::subject).ifPresent(source -> parts.put(Part.URL, source));
        var data = new TreeMap<String, String>();
        for (Field entry : template.at("data").entries()) {
            entry.nameAs(
                            Values.matching(
                                    DATA_KEY,
                                    "named with up to 64 letters, digits, dots, hyphens and underscores, and not with a name that Apple, Google or the hub reserves"))
                    .ifPresent(key -> data.put(key, entry.required().or("", check::content)));
        }
        return new MessageTemplate(parts, null, data);
    }

    private MessageTemplate email(Field template) {
        Field text = template.at("text");
        Field html = template.at("html");
        Field htmlFile = template.at("html_file");
        Field layout = template.at("layout");
        var parts = new EnumMap<Part, String>(Part.class);
        parts.put(Part.SUBJECT, template.at("subject").required().or("", check::subject));
        text.optional(check::content).ifPresent(source -> parts.put(Part.TEXT, source));
        html.optional(check::content)
                .or(() -> htmlFile.optional(name -> check.content(files.html(name))))
                .ifPresent(source -> parts.put(Part.HTML, source));

        boolean hasHtml = html.present() || htmlFile.present();
        if (html.present() && htmlFile.present()) {
            htmlFile.fault("cannot be given beside html");
        } else if (!hasHtml && !text.present()) {
            template.fault("needs text, html or html_file");
        } else if (!hasHtml && layout.present()) {
            layout.fault("needs html or html_file to wrap");
        }
        return new MessageTemplate(
                parts, layout.optional(name -> check.layout(files.layout(name))).orElse(null));
    }
}
