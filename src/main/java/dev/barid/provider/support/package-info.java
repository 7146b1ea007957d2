/** Optional helpers that providers share: error codes, keys, tokens and forms. E-mail and tracking have subpackages. */
package dev.barid.provider.support;
