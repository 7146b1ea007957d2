/**
 * Optional helpers for providers: error-code tables, keys and forms. Code that two providers share goes here, or into
 * the subpackage of their channel.
 */
package dev.barid.provider.support;
