package dev.barid.catalog.reader;

import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.MustacheException;
import com.samskivert.mustache.Template;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.template.ParamSpec;
import dev.barid.catalog.template.Renderer;
import dev.barid.infra.input.BadValue;
import dev.barid.infra.input.Parsers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Finds what is wrong with a template whatever its parameters are. The names inside a loop belong to its items, so
 * those are left to the trial rendering at acceptance. Each check returns the source or throws {@link BadValue}.
 */
record TemplateCheck(Map<String, ParamSpec> params, List<Tenant> senders) {
    private static final String TENANT_PREFIX = Renderer.TENANT + ".";

    String content(String source) {
        if (!includesOf(source).isEmpty()) {
            throw new BadValue("cannot include another template; use a layout");
        }
        return source;
    }

    /** A block scalar's closing line break is YAML's, not the author's. */
    String subject(String source) {
        if (source.strip().lines().count() > 1) {
            throw new BadValue("must be one line");
        }
        return content(source.strip());
    }

    String layout(String source) {
        if (!includesOf(source).equals(List.of(Renderer.CONTENT))) {
            throw new BadValue("names a layout that must include {{> content}} once, and nothing else");
        }
        return source;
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
            for (Tenant tenant : senders) {
                if (!tenant.vars().containsKey(name.substring(TENANT_PREFIX.length()))) {
                    throw new BadValue("uses {{" + name + "}}, which is not among the vars of tenant " + tenant.name());
                }
            }
        } else if (!name.equals(".") && declared(name).kind() == ParamSpec.Kind.LIST) {
            throw new BadValue("shows the list " + name + " as text; loop over it with {{#" + name + "}}");
        }
    }

    /** Whether the names inside can be checked too. A section on a tenant's variable makes that one optional. */
    private boolean checkSection(String name) {
        return !name.startsWith(TENANT_PREFIX) && declared(name).kind() != ParamSpec.Kind.LIST;
    }

    private ParamSpec declared(String name) {
        ParamSpec spec = params.get(name);
        if (spec == null && name.equals(Renderer.UNSUBSCRIBE_URL)) {
            return new ParamSpec(ParamSpec.Kind.TEXT, false, null);
        }
        if (spec == null) {
            throw new BadValue("uses {{" + name + "}}, which is not under params");
        }
        return spec;
    }

    private record Tags(Consumer<String> onVariable, Predicate<String> onSection, Consumer<String> onInclude)
            implements Mustache.Visitor {
        @Override
        public void visitText(String text) {
            // The parser keeps a tag that is never closed as text, which recipients would see.
            if (text.contains("{{")) {
                throw new BadValue("has a {{ that is never closed");
            }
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

        /** A block shows what it holds, so that is checked like the rest. */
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
