-- Set for a project whose chats never go to a model server.
ALTER TABLE projects ADD COLUMN on_device INTEGER NOT NULL DEFAULT 0;
