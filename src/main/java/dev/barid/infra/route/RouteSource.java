package dev.barid.infra.route;

import java.util.List;
import org.apache.camel.CamelContext;

/** Names the routes that the configuration calls for. It is asked at the start, and again after each reload. */
public interface RouteSource {

    List<TemplatedRoute> routes(CamelContext camel);
}
