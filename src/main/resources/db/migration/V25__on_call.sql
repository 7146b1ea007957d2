-- The routes that do not run on each node, so that any node's console can show them.
ALTER TABLE node ADD stopped_routes text[] NOT NULL DEFAULT '{}';

-- How often a provider gave each error code, by the minute. A row is kept for a day.
CREATE TABLE account_error (
    account text,
    minute  timestamptz,
    code    text,
    count   bigint NOT NULL,
    last_at timestamptz NOT NULL,
    PRIMARY KEY (account, minute, code)
);
CREATE INDEX account_error_age ON account_error (minute);

-- Operators' test messages, so that their receipts find something. It holds no address, and a row is kept for a day.
CREATE TABLE test_message (
    id         uuid PRIMARY KEY,
    account    text NOT NULL,
    operator   text NOT NULL,
    state      text NOT NULL,
    code       text,
    message_id text
);
CREATE INDEX test_message_of_account ON test_message (account, id);
