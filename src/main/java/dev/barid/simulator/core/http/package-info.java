/**
 * The shared HTTP port, and the formats that several providers use: replies, JSON, forms and tokens. A format that only
 * one provider uses goes in that provider's package.
 */
package dev.barid.simulator.core.http;
