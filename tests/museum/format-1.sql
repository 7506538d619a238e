-- A usage store of format 1. Every later release must open it whole.
PRAGMA application_id = 1366650467;
PRAGMA user_version = 1;
CREATE TABLE counts (run INTEGER, date INTEGER, trusted INTEGER, name TEXT, value INTEGER NOT NULL,
    PRIMARY KEY (run, date, trusted, name)) WITHOUT ROWID;
INSERT INTO counts VALUES
    (4294967297, 19700101, 0, 'sessions', 3),
    (4294967297, 20270102, 1, 'sessions', 12),
    (4294967297, 20270102, 1, 'session_ms', 840500),
    (4294967297, 20270102, 1, 'uptime_ms', 27000000);
