package dev.barid.account;

import dev.barid.provider.aftership.AfterShipProvider;
import dev.barid.provider.apns.ApnsProvider;
import dev.barid.provider.fcm.FcmProvider;
import dev.barid.provider.gateway.HttpGatewayProvider;
import dev.barid.provider.sendgrid.SendGridProvider;
import dev.barid.provider.smtp.SmtpProvider;
import dev.barid.provider.spi.Provider;
import dev.barid.provider.track17.Track17Provider;
import dev.barid.provider.twilio.TwilioProvider;
import dev.barid.provider.vonage.VonageProvider;
import java.util.List;

/** Every kind of provider that an account may name. */
public final class ProviderLoader {
    private ProviderLoader() {}

    public static List<Provider> builtIn() {

        return List.of(
                new TwilioProvider(),
                new VonageProvider(),
                new SmtpProvider(),
                new SendGridProvider(),
                new ApnsProvider(),
                new FcmProvider(),
                new HttpGatewayProvider(),
                new Track17Provider(),
                new AfterShipProvider());
    }
}
