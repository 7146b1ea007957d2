package dev.barid.provider.aftership;

import dev.barid.infra.Secret;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.infra.input.Rate;
import dev.barid.provider.spi.Adapter;
import dev.barid.provider.spi.tracking.CarrierCodes;
import dev.barid.provider.spi.tracking.TrackingProvider;
import dev.barid.provider.spi.tracking.TrackingRules;
import dev.barid.provider.support.tracking.JsonApi;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** AfterShip's Tracking API, version 2026-07. */
public final class AfterShipProvider implements TrackingProvider {
    private static final Pattern NUMBER = Pattern.compile("[A-Z0-9._/-]{4,100}");
    private static final Pattern SLUG = Pattern.compile("[a-z0-9][a-z0-9_-]{0,63}");

    @Override
    public String kind() {
        return "aftership";
    }

    @Override
    public Rate defaultRate() {
        return Rate.perSecond(20);
    }

    /** Each endpoint has a limit of its own: 6 a second for look-ups, and 5 for restarts. */
    @Override
    public Optional<Rate> defaultReconcileRate() {
        return Optional.of(Rate.perSecond(5));
    }

    @Override
    public int maxRecords() {
        return 1;
    }

    @Override
    public String checkNumber(String number) {
        return Parsers.matching(NUMBER, "4 to 100 letters, digits, hyphens, dots, underscores and slashes")
                .apply(number);
    }

    @Override
    public List<Map.Entry<String, String>> carriers() {
        return CarrierCodes.parseTable("""
                usps=usps ups=ups ups-mail-innovations=ups-mi fedex=fedex dhl-express=dhl dhl-paket=dhl-germany
                dhl-parcel-nl=dhlparcel-nl dhl-parcel-uk=dhlparcel-uk china-post=china-post china-ems=china-ems
                royal-mail=royal-mail canada-post=canada-post australia-post=australia-post la-poste=la-poste-colissimo
                colissimo=colissimo gls=gls gls-it=gls-italy dpd-de=dpd-de dpd-fr=exapaq dpd-pl=dpd-poland dpd-uk=dpd-uk
                sf-express=sf-express cainiao=cainiao amazon-shipping=amazon 4px=4px an-post=an-post aramex=aramex
                blue-dart=bluedart bpost=bpost brt=brt-it chronopost=chronopost-france colis-prive=colis-prive
                correios-brazil=brazil-correios correos-spain=spain-correos-es delhivery=delhivery
                deutsche-post=deutsch-post evri=myhermes-uk hermes-de=hermes-de hong-kong-post=hong-kong-post
                inpost-pl=inpost-paczkomaty japan-post=japan-post mondial-relay=mondialrelay nz-post=new-zealand-post
                ontrac=ontrac parcelforce=parcel-force poste-italiane=poste-italiane posti=posti postnl=postnl
                postnord-dk=danmark-post postnord-se=sweden-posten purolator=purolator sagawa=sagawa
                singapore-post=singapore-post swiss-post=swiss-post tnt=tnt yamato=taqbin-jp yanwen=yanwen yodel=yodel
                yunexpress=yunexpress
                4-72=4-72 99minutos=99minutos andreani=andreani anteraja=anteraja blue-express=bluex canpar=canpar
                chunghwa-post=taiwan-post cj-logistics=cjlogistics coordinadora=coordinadora
                correo-argentino=correo-argentino correos-chile=correos-chile correos-de-mexico=correos-de-mexico
                dhl-ecommerce-asia=dhl-global-mail-asia dhl-ecommerce-us=dhl-global-mail dtdc=dtdc
                ecom-express=ecom-express ekart=ekart emirates-post=emirates-post estafeta=estafeta
                flash-express-th=flashexpress ghn=ghn hanjin=hanjin india-post=india-post intelcom=intelcom-ca jne=jne
                jt-express-my=jtexpress jt-express-ph=jtexpress-ph kerry-express-th=kerry-logistics
                korea-post=korea-post lasership=lasership lbc-express=lbcexpress loggi=loggi
                loomis-express=loomis-express lotte=lotte ninja-van-id=ninjavan-id ninja-van-my=ninjavan-my
                ninja-van-ph=ninjavan-philippines ninja-van-sg=ninjavan ninja-van-th=ninjavan-thai
                ninja-van-vn=ninjavan-vn oca=oca-ar paquetexpress=paquetexpress pos-indonesia=pos-indonesia
                pos-malaysia=malaysia-post redpack=mexico-redpack seino=seino shadowfax=shadowfax
                smsa-express=smsa-express starken=starken sto-express=sto tcs=tcs thailand-post=thailand-post
                vietnam-post=vnpost viettel-post=viettelpost xpressbees=xpressbees yto-express=yto yunda-express=yundaex
                zto=zto-domestic zto-international=zto-express
                chilexpress=chilexpress jt-express-vn=jtexpress-vn
                """);
    }

    @Override
    public Pattern carrierCodePattern() {
        return SLUG;
    }

    @Override
    public Adapter.Factory read(Field file, TrackingRules rules) {
        URI baseUrl =
                file.at("base_url").orElse(URI.create("https://api.aftership.com/tracking/2026-07"), Parsers::baseUrl);
        var api = new JsonApi("as-api-key", new Secret(file.at("api_key").text(Parsers::apiKey)));
        var webhook = new AfterShipWebhook(new Secret(file.at("webhook_secret").text()));
        return context -> new AfterShipAdapter(
                api, context.openHttp(baseUrl), rules, Optional.of(webhook), new AfterShipReplies(context.clock()));
    }
}
