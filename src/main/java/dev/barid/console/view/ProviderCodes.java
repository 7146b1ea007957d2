package dev.barid.console.view;

import dev.barid.account.Accounts;
import dev.barid.account.Adapters;
import dev.barid.account.PluginException;
import dev.barid.provider.spi.Adapter;
import dev.barid.provider.spi.Explanation;
import dev.barid.provider.support.CommonCodes;
import java.util.Optional;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/** Puts providers' error codes into words. It reads only memory, so a page may ask for each of its rows. */
@Component
public class ProviderCodes {
    private final Accounts accounts;
    private final Adapters adapters;

    ProviderCodes(Accounts accounts, Adapters adapters) {
        this.accounts = accounts;
        this.adapters = adapters;
    }

    /** A sentence with no full stop, such as "Twilio rejected the credentials (error 20003)". */
    public String describe(String account, String code) {
        String provider = providerOf(account);
        String quoted =
                CommonCodes.httpStatusIn(code).map(status -> "HTTP " + status).orElse("error " + code);
        boolean isHubsOwn = CommonCodes.OWN.explain(code).isPresent();
        return explain(account, code)
                .map(meaning -> provider + " " + meaning.text() + (isHubsOwn ? "" : " (" + quoted + ")"))
                .orElse(provider + " answered with " + quoted);
    }

    /** What an operator can do about the code, in whole sentences. */
    public Optional<String> nextStep(String account, String code) {
        String file = accounts.fileOf(account).orElse("its settings");
        return explain(account, code).map(Explanation::nextStep).map(step -> step.replace("{file}", file));
    }

    /** The provider's name at the start of a sentence. */
    public String providerOf(String account) {
        return ask(account, Adapter::providerName).orElse("The account " + account);
    }

    private Optional<Explanation> explain(String account, String code) {
        return ask(account, adapter -> adapter.explain(code)).or(() -> CommonCodes.explain(code));
    }

    private <T> Optional<T> ask(String account, Function<Adapter, Optional<T>> question) {
        try {
            return accounts.named(account).map(adapters::of).flatMap(question);
        } catch (PluginException faulty) {
            // A page is needed most when an adapter is at fault, and the bare code still tells something.
            return Optional.empty();
        }
    }
}
