FROM eclipse-temurin:17-jdk AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/root/.m2 ./mvnw --batch-mode --no-transfer-progress package -Dmaven.test.skip=true

FROM eclipse-temurin:17-jre
# The embedded PostgreSQL needs a user that is not root, and that has a name.
RUN useradd --uid 10001 --create-home barid && install -d -o barid -g barid /barid /barid/data /barid/drop
COPY --from=build /source/target/barid.jar /opt/barid.jar
USER barid
WORKDIR /barid
# Within a container, loopback reaches nobody. What is published decides who can.
ENV SERVER_ADDRESS=0.0.0.0 MANAGEMENT_SERVER_ADDRESS=0.0.0.0
EXPOSE 8080 8081
ENTRYPOINT ["java", "-XX:MaxRAMPercentage=60", "-jar", "/opt/barid.jar"]
CMD ["serve", "--home", "/barid"]
