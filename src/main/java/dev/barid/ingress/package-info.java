/**
 * The ways in other than HTTP, a subpackage each. They translate a message or a file and pass it to the same intake as
 * the API. What several of them share goes here.
 */
package dev.barid.ingress;
