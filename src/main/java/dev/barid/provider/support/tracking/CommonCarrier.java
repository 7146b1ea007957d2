package dev.barid.provider.support.tracking;

import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A carrier with a name that means the same on every account, and each provider's code for it. */
public record CommonCarrier(String name, String at17Track, String atAfterShip) {
    private static final List<CommonCarrier> ALL = List.of(
            new CommonCarrier("usps", "21051", "usps"),
            new CommonCarrier("ups", "100002", "ups"),
            new CommonCarrier("ups-mail-innovations", "100398", "ups-mi"),
            new CommonCarrier("fedex", "100003", "fedex"),
            new CommonCarrier("dhl-express", "100001", "dhl"),
            new CommonCarrier("dhl-paket", "7041", "dhl-germany"),
            new CommonCarrier("dhl-parcel-nl", "100047", "dhlparcel-nl"),
            new CommonCarrier("dhl-parcel-uk", "100152", "dhlparcel-uk"),
            new CommonCarrier("china-post", "3011", "china-post"),
            new CommonCarrier("china-ems", "3013", "china-ems"),
            new CommonCarrier("royal-mail", "11031", "royal-mail"),
            new CommonCarrier("canada-post", "3041", "canada-post"),
            new CommonCarrier("australia-post", "1151", "australia-post"),
            new CommonCarrier("la-poste", "6051", "la-poste-colissimo"),
            new CommonCarrier("colissimo", "6051", "colissimo"),
            new CommonCarrier("gls", "100005", "gls"),
            new CommonCarrier("gls-it", "100024", "gls-italy"),
            new CommonCarrier("dpd-de", "100007", "dpd-de"),
            new CommonCarrier("dpd-fr", "100072", "exapaq"),
            new CommonCarrier("dpd-pl", "100111", "dpd-poland"),
            new CommonCarrier("dpd-uk", "100010", "dpd-uk"),
            new CommonCarrier("sf-express", "100012", "sf-express"),
            new CommonCarrier("cainiao", "190271", "cainiao"),
            new CommonCarrier("amazon-shipping", "100308", "amazon"),
            new CommonCarrier("4px", "190094", "4px"),
            new CommonCarrier("an-post", "9051", "an-post"),
            new CommonCarrier("aramex", "100006", "aramex"),
            new CommonCarrier("blue-dart", "100055", "bluedart"),
            new CommonCarrier("bpost", "2061", "bpost"),
            new CommonCarrier("brt", "100026", "brt-it"),
            new CommonCarrier("chronopost", "100273", "chronopost-france"),
            new CommonCarrier("colis-prive", "100027", "colis-prive"),
            new CommonCarrier("correios-brazil", "2151", "brazil-correios"),
            new CommonCarrier("correos-spain", "19181", "spain-correos-es"),
            new CommonCarrier("delhivery", "100060", "delhivery"),
            new CommonCarrier("deutsche-post", "7044", "deutsch-post"),
            new CommonCarrier("evri", "100331", "myhermes-uk"),
            new CommonCarrier("hermes-de", "100031", "hermes-de"),
            new CommonCarrier("hong-kong-post", "8011", "hong-kong-post"),
            new CommonCarrier("inpost-pl", "100043", "inpost-paczkomaty"),
            new CommonCarrier("japan-post", "10021", "japan-post"),
            new CommonCarrier("mondial-relay", "100304", "mondialrelay"),
            new CommonCarrier("nz-post", "14061", "new-zealand-post"),
            new CommonCarrier("ontrac", "100049", "ontrac"),
            new CommonCarrier("parcelforce", "11033", "parcel-force"),
            new CommonCarrier("poste-italiane", "9071", "poste-italiane"),
            new CommonCarrier("posti", "6041", "posti"),
            new CommonCarrier("postnl", "14041", "postnl"),
            new CommonCarrier("postnord-dk", "4011", "danmark-post"),
            new CommonCarrier("postnord-se", "19241", "sweden-posten"),
            new CommonCarrier("purolator", "100042", "purolator"),
            new CommonCarrier("sagawa", "100040", "sagawa"),
            new CommonCarrier("singapore-post", "19131", "singapore-post"),
            new CommonCarrier("swiss-post", "19251", "swiss-post"),
            new CommonCarrier("tnt", "100004", "tnt"),
            new CommonCarrier("yamato", "100062", "taqbin-jp"),
            new CommonCarrier("yanwen", "190012", "yanwen"),
            new CommonCarrier("yodel", "100017", "yodel"),
            new CommonCarrier("yunexpress", "190008", "yunexpress"));

    public static List<Map.Entry<String, String>> codesByName(Function<CommonCarrier, String> code) {
        return ALL.stream()
                .map(carrier -> Map.entry(carrier.name, code.apply(carrier)))
                .toList();
    }
}
