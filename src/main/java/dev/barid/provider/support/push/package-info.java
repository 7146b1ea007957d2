/** Helpers that push providers share: the data for the app, and the retry after a refused credential. */
package dev.barid.provider.support.push;
