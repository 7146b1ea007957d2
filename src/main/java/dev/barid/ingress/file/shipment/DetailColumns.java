package dev.barid.ingress.file.shipment;

import dev.barid.infra.address.PastedText;
import dev.barid.infra.input.Fault;
import dev.barid.infra.input.Field;
import dev.barid.ingress.file.ImportReport;
import dev.barid.provider.spi.tracking.CarrierDetail;
import dev.barid.shipment.intake.DetailParser;
import dev.barid.shipment.model.PromisedDelivery;
import dev.barid.tabular.DateParser;
import dev.barid.tabular.model.Column;
import dev.barid.tabular.model.TableRow;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Stream;

/** One file's columns of the details that carriers ask for, and of the promised day. */
record DetailColumns(DateParser dates) {

    /** Few carriers need these, and exports hold them anyway, so one that cannot be read does not cost its row. */
    private static final Set<CarrierDetail> OPTIONAL =
            EnumSet.complementOf(EnumSet.of(CarrierDetail.DESTINATION_POSTAL_CODE, CarrierDetail.DESTINATION_COUNTRY));

    private static final Column PROMISED_BY = Column.of("promised_by")
            .withFallbacks(
                    "promised, promised date, promise date, promised delivery, promised delivery date, "
                            + "order promised delivery date, deliver by, deliver by date, delivery deadline, latest delivery date");

    static Stream<Column> all() {
        return Stream.concat(Stream.of(CarrierDetail.values()).map(DetailColumns::columnOf), Stream.of(PROMISED_BY));
    }

    /** A fallback heading keeps its own key too, so a column "City" still fills a template's parameter. */
    private static Column columnOf(CarrierDetail detail) {
        Column column = Column.of(detail.toString());
        return switch (detail) {
            case DESTINATION_POSTAL_CODE ->
                Column.of(column.key(), "postal code, postcode, zip, zip code, shipping zip, shipping postcode");
            case DESTINATION_COUNTRY -> Column.of(column.key(), "country, country code, shipping country");
            case DESTINATION_STATE ->
                column.withFallbacks(
                        "shipping state, shipping province, ship to state, ship state, state province, province, state");
            case DESTINATION_CITY -> column.withFallbacks("shipping city, ship to city, ship city, city, town");
            case DESTINATION_PHONE ->
                column.withFallbacks(
                        "phone last 4, phone number last 4, shipping phone, ship to phone, consignee phone");
            case ORIGIN_COUNTRY -> column.withFallbacks("ship from country, from country, sender country");
            case SHIP_DATE ->
                column.withFallbacks(
                        "shipping date, shipment date, shipped date, date shipped, shipped at, shipped on, "
                                + "dispatch date, despatch date, tracking ship date, fulfilled at");
            case SHIPPER_ACCOUNT_NUMBER ->
                column.withFallbacks(
                        "carrier account number, carrier account, shipper account, tracking account number");
            case CONSIGNEE_TAX_ID -> column.withFallbacks("cpf or cnpj, cpf cnpj");
            case SHIPPER_NAME, CONSIGNEE_NAME, TRACKING_KEY -> column;
        };
    }

    /** The key by which a template's parameter finds the cell. */
    static String paramKeyOf(String key) {
        return key.equals(PROMISED_BY.key())
                        || OPTIONAL.stream()
                                .anyMatch(detail -> detail.toString().equals(key))
                ? Column.normalize(key)
                : key;
    }

    void learnFrom(TableRow row) {
        dates.learnFrom(row.cells().path(CarrierDetail.SHIP_DATE.toString()).asString(""));
        dates.learnFrom(row.cells().path(PROMISED_BY.key()).asString(""));
    }

    /** Rewrites the optional cells as a request would give them, and clears and reports those that cannot be read. */
    void normalize(TableRow row, ImportReport report) {
        Field cells = Field.root(
                row.cells(),
                fault -> report.warn(
                        row, new Fault(fault.field(), fault.reason() + "; the parcel is followed without it")));
        for (CarrierDetail detail : OPTIONAL) {
            String key = detail.toString();
            if (row.cells().has(key)) {
                String value = cells.at(key).orNullIfBlank(text -> parse(detail, text));
                row.cells().put(key, value);
            }
        }
        if (row.cells().has(PROMISED_BY.key())) {
            row.cells().put(PROMISED_BY.key(), cells.at(PROMISED_BY.key()).orNullIfBlank(this::promiseOf));
        }
    }

    /** The file's other dates may be needed to read it, so it is rewritten here. Its zone comes from its recipient later. */
    private String promiseOf(String cell) {
        String iso = PromisedDelivery.inIsoForm(cell, dates);
        PromisedDelivery.parse(iso, ZoneOffset.UTC);
        return iso;
    }

    private String parse(CarrierDetail detail, String text) {
        return DetailParser.parse(
                detail,
                detail == CarrierDetail.SHIP_DATE
                        ? dates.dayOf(PastedText.clean(text)).toString()
                        : text);
    }
}
