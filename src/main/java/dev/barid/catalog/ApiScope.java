package dev.barid.catalog;

/** What an API key may do. */
public enum ApiScope {
    /** Send transactional and normal types. */
    SEND,
    /** Send bulk types. */
    CAMPAIGNS,
    USERS,
    SHIPMENTS,
    READ
}
