package dev.barid.infra.route;

import java.util.List;
import org.apache.camel.CamelContext;

/** Lists the routes that the current configuration needs. It is asked at the start, and again after each reload. */
public interface RouteSource {
    List<TemplatedRoute> routes(CamelContext camel);
}
