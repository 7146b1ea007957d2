package dev.barid.catalog.reader;

import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.MustacheException;
import com.samskivert.mustache.Template;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.template.ParamKind;
import dev.barid.catalog.template.ParamSpec;
import dev.barid.catalog.template.Renderer;
import dev.barid.infra.input.BadValue;
import dev.barid.infra.input.Parsers;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Finds the faults that a template has whatever its parameters are. Each check returns the source or throws {@link
 * BadValue}. Names inside a loop refer to the loop's items, so they are checked only when a request is rendered.
 */
record TemplateCheck(Map<String, ParamSpec> params, List<Tenant> tenants) {
    private static final String TENANT_PREFIX = Renderer.TENANT + ".";

    String content(String source) {
        BadValue.check(includesOf(source).isEmpty(), "cannot include another template; use a layout");
        return source;
    }

    /** Strips the source, because a YAML block scalar ends in a line break that the author did not mean. */
    String subject(String source) {
        BadValue.check(source.strip().lines().count() <= 1, "must be one line");
        return content(source.strip());
    }

    String layout(String source) {
        BadValue.check(
                includesOf(source).equals(List.of(Renderer.CONTENT)),
                "names a layout that must include {{> content}} once, and nothing else");
        return source;
    }

    /** Every name that a valid source uses, inside loops too. */
    static Set<String> namesIn(String source) {
        var names = new HashSet<String>();
        Renderer.compile(source)
                .visit(new Tags(
                        names::add,
                        section -> {
                            names.add(section);
                            return true;
                        },
                        include -> {}));
        return names;
    }

    private List<String> includesOf(String source) {
        Template template;
        try {
            template = Renderer.compile(Parsers.nonBlank(source));
        } catch (MustacheException e) {
            throw new BadValue("is not a valid template: " + e.getMessage());
        } catch (StringIndexOutOfBoundsException e) {
            throw new BadValue("has an empty {{}}");
        }
        template.visit(new Tags(this::checkVariable, this::checkSection, name -> {}));
        var includes = new ArrayList<String>();
        template.visit(new Tags(name -> {}, name -> true, includes::add));
        return includes;
    }

    private void checkVariable(String name) {
        if (name.startsWith(TENANT_PREFIX)) {
            for (Tenant tenant : tenants) {
                if (!tenant.vars().containsKey(name.substring(TENANT_PREFIX.length()))) {
                    throw new BadValue("uses {{" + name + "}}, which is not among the vars of tenant " + tenant.name());
                }
            }
        } else if (!name.equals(".") && declared(name).kind() == ParamKind.LIST) {
            throw new BadValue("shows the list " + name + " as text; loop over it with {{#" + name + "}}");
        }
    }

    /** Returns whether to check the section's contents. A section on a tenant variable makes the variable optional. */
    private boolean checkSection(String name) {
        return !name.startsWith(TENANT_PREFIX) && declared(name).kind() != ParamKind.LIST;
    }

    private ParamSpec declared(String name) {
        ParamSpec spec = params.get(name);
        if (spec != null) {
            return spec;
        }
        BadValue.check(
                name.equals(Renderer.UNSUBSCRIBE_URL)
                        || (Renderer.ATTRIBUTE.matcher(name).matches() && !params.containsKey(Renderer.USER)),
                "uses {{" + name + "}}, which is not under params");
        return new ParamSpec(ParamKind.TEXT, false, null);
    }

    private record Tags(Consumer<String> onVariable, Predicate<String> onSection, Consumer<String> onInclude)
            implements Mustache.Visitor {
        @Override
        public void visitText(String text) {
            // The parser keeps a tag that is never closed as text, which recipients would see.
            BadValue.check(!text.contains("{{"), "has a {{ that is never closed");
        }

        @Override
        public void visitVariable(String name) {
            onVariable.accept(name);
        }

        @Override
        public boolean visitInclude(String name) {
            onInclude.accept(name);
            return false;
        }

        @Override
        public boolean visitParent(String name) {
            return visitInclude("<" + name);
        }

        /** A block renders its contents, so they are checked too. */
        @Override
        public boolean visitBlock(String name) {
            return true;
        }

        @Override
        public boolean visitSection(String name) {
            return onSection.test(name);
        }

        @Override
        public boolean visitInvertedSection(String name) {
            return onSection.test(name);
        }
    }
}
