package dev.barid.tabular.xlsx;

import dev.barid.tabular.model.TableLimits;
import dev.barid.tabular.model.TableProblems;
import java.io.InputStream;
import java.util.MissingResourceException;
import java.util.Objects;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.lang3.math.NumberUtils;

/** A cursor over a part of a workbook. It ignores namespaces, which differ between writers, and reads no DTD. */
final class XmlCursor implements AutoCloseable {
    /** The parser holds a whole tag, comment or CDATA section in memory. */
    private static final long EVENT_BYTES = 2 * TableLimits.MEGABYTE;

    private final InputStream in;
    private final XMLStreamReader reader;
    private long bytesOfEvent;
    private int depth;

    XmlCursor(InputStream part) {
        in = new ProxyInputStream(part) {
            @Override
            protected void afterRead(int count) {
                bytesOfEvent += count;
                if (bytesOfEvent > EVENT_BYTES) {
                    throw TableProblems.workbookTooLarge("has an XML tag of more than 2 MB");
                }
            }
        };
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty("jdk.xml.maxElementDepth", "100");
        // Without a DTD these would only count each &amp; of a long sheet.
        factory.setProperty("jdk.xml.totalEntitySizeLimit", "0");
        factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", "0");
        try {
            reader = factory.createXMLStreamReader(in);
        } catch (XMLStreamException e) {
            throw TableProblems.damagedWorkbook();
        }
    }

    /** Moves to the next element at any depth. */
    boolean nextElement() {
        return nextElementWithin(0);
    }

    /** Moves to the next element inside the element at depth {@code outer}. Returns false at that element's end. */
    boolean nextElementWithin(int outer) {
        while (depth >= outer && reader.getEventType() != XMLStreamConstants.END_DOCUMENT) {
            if (advance() == XMLStreamConstants.START_ELEMENT) {
                return true;
            }
        }
        return false;
    }

    int depth() {
        return depth;
    }

    boolean is(String name) {
        return reader.getLocalName().equals(name);
    }

    /** Returns an empty text if the attribute is absent. */
    String attribute(String name) {
        return Objects.requireNonNullElse(reader.getAttributeValue(null, name), "");
    }

    int attribute(String name, int ifAbsent) {
        String value = attribute(name);
        return value.isEmpty() ? ifAbsent : index(value);
    }

    static int index(String digits) {
        int index = NumberUtils.toInt(digits.strip(), -1);
        if (index < 0) {
            throw TableProblems.damagedWorkbook();
        }
        return index;
    }

    /** Reads to the end of this element. A text that is too long for a cell is cut a little over the limit. */
    String text() {
        var text = new StringBuilder();
        for (int outer = depth; depth >= outer; ) {
            if (advance() == XMLStreamConstants.CHARACTERS && text.length() <= TableLimits.CELL_CHARS) {
                text.append(reader.getTextCharacters(), reader.getTextStart(), reader.getTextLength());
            }
        }
        return text.toString();
    }

    private int advance() {
        try {
            bytesOfEvent = 0;
            int event = reader.next();
            if (event == XMLStreamConstants.START_ELEMENT) {
                depth++;
            } else if (event == XMLStreamConstants.END_ELEMENT) {
                depth--;
            }
            return event;
        } catch (XMLStreamException | MissingResourceException e) {
            // For a bad character in a DTD, the JDK fails to find its own message: MissingResourceException.
            throw TableProblems.damagedWorkbook();
        }
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(in);
    }
}
