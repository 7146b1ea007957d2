package dev.barid.catalog.reader;

import dev.barid.catalog.Channel;
import dev.barid.catalog.TemplateSet;
import dev.barid.catalog.template.MessagePart;
import dev.barid.catalog.template.MessageTemplate;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Reads a type's {@code templates}, with the files and layouts that they name. */
record TemplateReader(TemplateFiles files, TemplateCheck check) {
    private static final Function<String, String> DATA_KEY = Parsers.matching(
            Pattern.compile(
                    "(?i)(?!(aps|from|message_type|collapse_key|notification|url|delivery_id|report_url)$|google|gcm)[\\w.-]{1,64}"),
            "named with up to 64 letters, digits, dots, hyphens and underscores, and not with a name that Apple, Google or the hub reserves");

    NavigableMap<Integer, TemplateSet> versions(Field templates, Collection<Channel> needed) {
        templates.rejectIf(templates.entries().isEmpty(), "must hold at least one version");
        var versions = new TreeMap<Integer, TemplateSet>();
        for (Field version : templates.entries()) {
            needed.forEach(channel -> version.at(channel.toString()).required());
            var variants = new TreeMap<String, TemplateSet>();
            for (Field variant : version.at("variants").entries()) {
                variant.parseName(Parsers::name).ifPresent(name -> variants.put(name, templateSet(variant, Map.of())));
            }
            TemplateSet templateSet = templateSet(version, variants);
            version.parseName(Parsers.integer(1, Integer.MAX_VALUE))
                    .ifPresent(number -> versions.put(number, templateSet));
        }
        return versions;
    }

    private TemplateSet templateSet(Field set, Map<String, TemplateSet> variants) {
        var locales = new HashMap<String, Map<Channel, MessageTemplate>>();
        for (Field locale : set.at("locales").entries()) {
            locale.parseName(Parsers::locale).ifPresent(tag -> {
                if (locales.put(tag, channels(locale)) != null) {
                    locale.reject("is a second name for " + tag);
                }
            });
        }
        return new TemplateSet(channels(set), locales, variants);
    }

    private Map<Channel, MessageTemplate> channels(Field language) {
        var templates = new EnumMap<Channel, MessageTemplate>(Channel.class);
        for (Channel channel : Channel.values()) {
            Field template = language.at(channel.toString());
            if (template.isPresent()) {
                MessageTemplate read = switch (channel) {
                    case SMS -> sms(template);
                    case EMAIL -> email(template);
                    case PUSH, INBOX -> pushOrInbox(template);
                };
                templates.put(channel, read);
                template.rejectUnknownKeys();
            }
        }
        language.rejectUnknownKeys();
        return templates;
    }

    private MessageTemplate sms(Field template) {
        return new MessageTemplate(Map.of(MessagePart.BODY, template.at("body").text(check::content)), null, Map.of());
    }

    private MessageTemplate pushOrInbox(Field template) {
        var parts = new EnumMap<MessagePart, String>(MessagePart.class);
        template.at("title").optional(check::subject).ifPresent(source -> parts.put(MessagePart.TITLE, source));
        parts.put(MessagePart.BODY, template.at("body").text(check::content));
        template.at("url").optional(check::subject).ifPresent(source -> parts.put(MessagePart.URL, source));
        var data = new TreeMap<String, String>();
        for (Field entry : template.at("data").entries()) {
            entry.parseName(DATA_KEY).ifPresent(key -> data.put(key, entry.text(check::content)));
        }
        return new MessageTemplate(parts, null, data);
    }

    private MessageTemplate email(Field template) {
        Field text = template.at("text");
        Field html = template.at("html");
        Field htmlFile = template.at("html_file");
        Field layout = template.at("layout");
        var parts = new EnumMap<MessagePart, String>(MessagePart.class);
        parts.put(MessagePart.SUBJECT, template.at("subject").text(check::subject));
        text.optional(check::content).ifPresent(source -> parts.put(MessagePart.TEXT, source));
        html.optional(check::content)
                .or(() -> htmlFile.optional(name -> check.content(files.html(name))))
                .ifPresent(source -> parts.put(MessagePart.HTML, source));

        boolean hasHtml = html.isPresent() || htmlFile.isPresent();
        if (html.isPresent() && htmlFile.isPresent()) {
            htmlFile.reject("cannot be given beside html");
        } else if (!hasHtml && !text.isPresent()) {
            template.reject("needs text, html or html_file");
        } else if (!hasHtml && layout.isPresent()) {
            layout.reject("needs html or html_file to wrap");
        }
        return new MessageTemplate(parts, layout.orNull(name -> check.layout(files.layout(name))), Map.of());
    }
}
