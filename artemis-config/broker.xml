<?xml version="1.0" encoding="UTF-8"?>
<!--
  The embedded broker. To change it, copy this file to artemis-config/broker.xml in a home.
  Folders are relative to the home's data/artemis. Placeholders read application.yaml and the environment.
  For an outside broker, take the security-settings and address-settings.
-->
<configuration xmlns="urn:activemq">
  <core xmlns="urn:activemq:core">
    <name>barid</name>

    <persistence-enabled>true</persistence-enabled>
    <journal-type>NIO</journal-type>
    <journal-directory>journal</journal-directory>
    <journal-pool-files>4</journal-pool-files>
    <bindings-directory>bindings</bindings-directory>
    <paging-directory>paging</paging-directory>
    <large-messages-directory>large-messages</large-messages-directory>

    <!-- By default a disk that is 90% full blocks every producer, however many gigabytes are left. -->
    <min-disk-free>100MB</min-disk-free>
    <global-max-size>64MB</global-max-size>

    <acceptors>
      <!-- The hub's own way in. The number only tells two brokers in one process apart. -->
      <acceptor name="hub">vm://${barid.broker.port}</acceptor>
      <acceptor name="loopback">tcp://127.0.0.1:${barid.broker.port}?protocols=CORE;useEpoll=false;useKQueue=false</acceptor>
    </acceptors>

    <security-enabled>true</security-enabled>
    <security-settings>
      <security-setting match="barid.#">
        <permission type="createAddress" roles="hub"/>
        <permission type="createDurableQueue" roles="hub"/>
        <permission type="send" roles="hub"/>
        <permission type="consume" roles="hub"/>
        <permission type="browse" roles="hub"/>
      </security-setting>
    </security-settings>

    <address-settings>
      <address-setting match="#">
        <!-- Without a dead-letter address, Artemis drops a message after ten tries. -->
        <dead-letter-address>barid.dead</dead-letter-address>
        <redelivery-delay>500</redelivery-delay>
        <!-- What expires only referred to rows whose leases ran out long before. -->
        <expiry-address>barid.expired</expiry-address>
        <auto-delete-queues>false</auto-delete-queues>
        <auto-delete-addresses>false</auto-delete-addresses>
      </address-setting>
    </address-settings>

    <addresses>
      <address name="barid.dead">
        <anycast>
          <queue name="barid.dead" ring-size="10000"/>
        </anycast>
      </address>
      <address name="barid.expired">
        <anycast>
          <queue name="barid.expired" ring-size="100"/>
        </anycast>
      </address>
    </addresses>
  </core>
</configuration>
