FROM eclipse-temurin:17-jdk AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/root/.m2 ./mvnw --batch-mode --no-transfer-progress package -Dmaven.test.skip=true \
    && tar -xf target/barid.tar -C /opt

FROM eclipse-temurin:17-jre
# The embedded PostgreSQL needs a user that is not root, and that has a name.
RUN useradd --uid 10001 --create-home barid && install -d -o barid -g barid /barid /barid/data /barid/drop
COPY --from=build /opt/barid /opt/barid
USER barid
WORKDIR /barid
# Within a container, loopback reaches nobody. What is published decides who can.
ENV SERVER_ADDRESS=0.0.0.0 MANAGEMENT_SERVER_ADDRESS=0.0.0.0
ENV JAVA_OPTS=-XX:MaxRAMPercentage=60 PATH=/opt/barid/bin:$PATH
EXPOSE 8080 8081
ENTRYPOINT ["barid"]
CMD ["serve", "--home", "/barid"]
