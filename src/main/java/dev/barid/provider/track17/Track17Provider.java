package dev.barid.provider.track17;

import dev.barid.infra.Secret;
import dev.barid.infra.input.BadValue;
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
import java.util.regex.Pattern;

/** 17TRACK's Tracking API v2.4. */
public final class Track17Provider implements TrackingProvider {
    static final int MAX_RECORDS = 40;
    static final Pattern CARRIER_CODE = Pattern.compile("[1-9]\\d{0,8}");

    private static final String VERSION_PATH = "/track/v2.4";
    private static final Pattern NUMBER = Pattern.compile("[A-Z0-9-]{5,50}");

    @Override
    public String kind() {
        return "17track";
    }

    @Override
    public Rate defaultRate() {
        return Rate.perSecond(3);
    }

    @Override
    public int maxRecords() {
        return MAX_RECORDS;
    }

    @Override
    public String checkNumber(String number) {
        return Parsers.matching(NUMBER, "5 to 50 letters, digits and hyphens").apply(number);
    }

    @Override
    public List<Map.Entry<String, String>> carriers() {
        return CarrierCodes.parseTable("""
                usps=21051 ups=100002 ups-mail-innovations=100398 fedex=100003 dhl-express=100001 dhl-paket=7041
                dhl-parcel-nl=100047 dhl-parcel-uk=100152 china-post=3011 china-ems=3013 royal-mail=11031
                canada-post=3041 australia-post=1151 la-poste=6051 colissimo=6051 gls=100005 gls-it=100024 dpd-de=100007
                dpd-fr=100072 dpd-pl=100111 dpd-uk=100010 sf-express=100012 cainiao=190271 amazon-shipping=100308
                4px=190094 an-post=9051 aramex=100006 blue-dart=100055 bpost=2061 brt=100026 chronopost=100273
                colis-prive=100027 correios-brazil=2151 correos-spain=19181 delhivery=100060 deutsche-post=7044
                evri=100331 hermes-de=100031 hong-kong-post=8011 inpost-pl=100043 japan-post=10021 mondial-relay=100304
                nz-post=14061 ontrac=100049 parcelforce=11033 poste-italiane=9071 posti=6041 postnl=14041
                postnord-dk=4011 postnord-se=19241 purolator=100042 sagawa=100040 singapore-post=19131 swiss-post=19251
                tnt=100004 yamato=100062 yanwen=190012 yodel=100017 yunexpress=190008
                4-72=3131 99minutos=100477 andreani=100497 anteraja=100589 blue-express=100250 canpar=100146
                chilexpress=100278 chunghwa-post=20011 cj-logistics=100689 coordinadora=100493 correo-argentino=1121
                correos-chile=3101 correos-de-mexico=13141 dhl-ecommerce-asia=7048 dhl-ecommerce-us=7047 dtdc=100069
                ecom-express=100099 ekart=100056 emirates-post=5031 estafeta=100139 flash-express-th=100235 ghn=100593
                hanjin=100266 india-post=9021 intelcom=100555 jadlog=101052 jd-logistics=191121 jne=100086
                jt-express-br=100797 jt-express-cn=190442 jt-express-id=100074 jt-express-mx=100388 jt-express-my=100079
                jt-express-ph=100240 kerry-express-th=100236 korea-post=11051 lasership=100052 lbc-express=100264
                loggi=100457 loomis-express=100205 lotte=100506 ninja-van-id=100125 ninja-van-my=100127
                ninja-van-ph=100126 ninja-van-sg=100124 ninja-van-th=100128 ninja-van-vn=100129 oca=100199
                paquetexpress=100147 pos-indonesia=9031 pos-malaysia=13051 redpack=100138 seino=100171 serpost=16061
                shadowfax=100102 sicepat=100590 smsa-express=100034 starken=100246 sto-express=190324 tcs=100260
                thailand-post=20041 uniuni=100134 vietnam-post=22041 viettel-post=100611 xpressbees=100101
                yto-express=190157 yunda-express=191197 zto=190455 zto-international=190175
                jt-express-th=100271 jt-express-vn=100456 philippine-post=16071
                """);
    }

    @Override
    public Pattern carrierCodePattern() {
        return CARRIER_CODE;
    }

    @Override
    public Adapter.Factory read(Field file, TrackingRules rules) {
        URI baseUrl = file.at("base_url")
                .orElse(URI.create("https://api.17track.net" + VERSION_PATH), Track17Provider::baseUrl);
        var api = new JsonApi("17token", new Secret(file.at("api_key").text(Parsers::apiKey)));
        return context -> new Track17Adapter(api, context.openHttp(baseUrl), rules);
    }

    /** Older versions are still online, and name the destination's fields differently. */
    private static URI baseUrl(String text) {
        URI url = Parsers.baseUrl(text);
        BadValue.check(url.toString().endsWith(VERSION_PATH), "must end in " + VERSION_PATH);
        return url;
    }
}
