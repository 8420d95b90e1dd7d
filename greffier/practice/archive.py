"""Members, forums, topics and posts, in memory: the truth that the pages are drawn from."""

import secrets
import threading
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from greffier.practice.records import (
    PRACTICE_PASSWORD,
    Forum,
    Member,
    Post,
    PrivateMessage,
    Settings,
    Topic,
)
from greffier.practice.wording import words

_Record = TypeVar("_Record")


class Archive:
    """Changes made here bypass permissions and flood control, as if made in the database."""

    def __init__(self, engine: str, settings: Settings) -> None:
        self.engine = engine
        self.settings = settings
        self.mutex = threading.RLock()
        self.members: dict[int, Member] = {}
        self.forums: dict[int, Forum] = {}
        self.topics: dict[int, Topic] = {}
        self.all_posts: dict[int, Post] = {}
        self.private_messages: dict[int, PrivateMessage] = {}
        self._founder = self.add_member(settings.founder, secrets.token_hex(8), moderator=True)

    def add_member(
        self,
        name: str,
        password: str = PRACTICE_PASSWORD,
        moderator: bool = False,
        queued: bool = False,
        signature: str = "",
    ) -> int:
        """Register an account. What a `queued` member sends from a form awaits approval."""
        with self.mutex:
            self._require_free(name)
            # phpBB keeps 1 for its guests.
            number = len(self.members) + (2 if self.engine == "phpbb" else 1)
            self.members[number] = Member(number, name, password, moderator, queued, signature)
            return number

    def find_member(self, name: str) -> Member | None:
        wanted = name.strip().casefold()
        with self.mutex:
            return next((m for m in self.members.values() if m.name.casefold() == wanted), None)

    def member(self, name: str) -> Member:
        member = self.find_member(name)
        if member is None:
            raise LookupError(f"No member is named {name!r}: call add_member first.")
        return member

    def rename(self, name: str, new: str) -> None:
        """Rename a member, on all that they have written too."""
        with self.mutex:
            member = self.member(name)
            if self.find_member(new) is not member:
                self._require_free(new)
            member.name = new
            for post in self.all_posts.values():
                if post.author_id == member.id:
                    post.author = new
            for message in self.private_messages.values():
                message.sender = self.members[message.sender_id].name
                message.to = self.members[message.to_id].name

    def add_forum(
        self,
        title: str,
        members_only: bool = False,
        moderators_only: bool = False,
        guests_post: bool = False,
    ) -> int:
        with self.mutex:
            number = len(self.forums) + 1
            private = members_only or moderators_only
            self.forums[number] = Forum(number, title, private, moderators_only, guests_post)
            return number

    def add_topic(
        self,
        forum_id: int,
        title: str,
        author: str,
        text: str,
        guest: bool = False,
        approved: bool = True,
    ) -> int:
        with self.mutex:
            if not guest:
                author = self.member(author).name
            number = len(self.topics) + 1
            self.topics[number] = Topic(number, _get(self.forums, forum_id, "forum"), title)
            self.post(number, author, text, guest, approved)
            return number

    def post(
        self, topic_id: int, author: str, text: str, guest: bool = False, approved: bool = True
    ) -> int:
        with self.mutex:
            topic = self.topic(topic_id)
            member = None if guest else self.member(author)
            subject = words(self.engine)["reply_subject"].format(title=topic.title)
            post = Post(
                id=len(self.all_posts) + 1,
                author=member.name if member else author,
                text=text,
                approved=approved,
                author_id=member.id if member else None,
                topic_id=topic_id,
                time=self.settings.clock(),
                subject=subject if topic.posts else topic.title,
            )
            self.all_posts[post.id] = post
            topic.posts.append(post)
            return post.id

    def post_dice(self, topic_id: int, roller: str, die: str, faces: Sequence[int]) -> int:
        """Add the post, signed by the founder, in which Forumactif announces a member's dice."""
        if self.engine != "forumactif":
            raise ValueError("Only a Forumactif board rolls dice.")
        shown = ", ".join(map(str, faces))
        text = words(self.engine)["dice"].format(name=roller, die=die, faces=shown)
        return self.post(topic_id, self.members[self._founder].name, text)

    def edit(self, post_id: int, text: str, notice_by: str | None = None) -> None:
        """Change a post, leaving no trace unless `notice_by` names the editor."""
        with self.mutex:
            post = _get(self.all_posts, post_id, "post")
            post.text = text
            if notice_by:
                post.edit_count += 1
                post.editor, post.edit_time = notice_by, self.settings.clock()

    def delete(self, post_id: int) -> None:
        """Delete a post; phpBB still shows it to moderators."""
        with self.mutex:
            _get(self.all_posts, post_id, "post").deleted = True

    def approve(self, post_id: int) -> None:
        with self.mutex:
            _get(self.all_posts, post_id, "post").approved = True

    def lock(self, topic_id: int, locked: bool = True) -> None:
        with self.mutex:
            self.topic(topic_id).locked = locked

    def locked(self, topic_id: int) -> bool:
        return self.topic(topic_id).locked

    def topic(self, topic_id: int) -> Topic:
        return _get(self.topics, topic_id, "topic")

    def posts(self, topic_id: int) -> list[Post]:
        """Copies of a topic's posts, oldest first: held ones included, deleted ones not."""
        with self.mutex:
            return [replace(post) for post in self.topic(topic_id).posts if not post.deleted]

    def send_private(self, sender: str, to: str, subject: str, text: str) -> int:
        with self.mutex:
            origin, target = self.member(sender), self.member(to)
            number = len(self.private_messages) + 1
            now = self.settings.clock()
            self.private_messages[number] = PrivateMessage(
                number, origin.name, target.name, subject, text, origin.id, target.id, now
            )
            return number

    def inbox(self, name: str) -> list[PrivateMessage]:
        """Copies of the private messages a member has received, oldest first."""
        with self.mutex:
            member = self.member(name)
            return [replace(m) for m in self.private_messages.values() if m.to_id == member.id]

    def _require_free(self, name: str) -> None:
        if self.find_member(name):
            raise ValueError(f"A member is already named {name!r}: choose another name.")


def _get(records: Mapping[int, _Record], number: int, kind: str) -> _Record:
    if number not in records:
        raise LookupError(f"This board has no {kind} {number}.")
    return records[number]
