"""Replies, edits, topics and private messages sent from a form, and why they get refused."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar

from flask import Response

from greffier.practice.records import Forum, Member, Post, PrivateMessage, Topic
from greffier.practice.site import Page, Site

_SUBJECT_LENGTH = 120


@dataclass(frozen=True)
class Target:
    """Where a form's message goes: a forum, a topic in it, or a post being edited."""

    forum: Forum
    topic: Topic | None = None
    edited: Post | None = None
    subject: str = ""
    text: str = ""


class PostingSite(Site):
    LAST_SEEN_FIELD: ClassVar[str]
    FLOOD_SPARES_MODERATORS: ClassVar[bool]

    @abstractmethod
    def token_accepted(self, form: str) -> bool: ...

    @abstractmethod
    def length(self, text: str) -> int:
        """A message's length as the engine counts it."""

    @abstractmethod
    def stored(self, post: Post, target: Target) -> Response:
        """Apply the engine's own fields to a post just stored, and answer its author."""

    def target(self, mode: str) -> Target:
        """The target of a request whose mode is "topic", "reply", "quote" or "edit"."""
        if mode == "topic":
            return Target(self.open_forum(self.number("f")))
        if mode == "reply":
            topic = self.open_topic(self.number("t"))
        else:
            topic, _ = self.locate(self.number("p"))
        subject = self.words["reply_subject"].format(title=topic.title)
        if mode == "reply":
            return Target(topic.forum, topic, subject=subject)
        post = self.archive.all_posts[self.number("p")]
        if post not in self.visible_posts(topic):
            self.refuse("no_topic", 404)
        if mode == "edit":
            return Target(topic.forum, topic, post, post.subject, post.text)
        quote = f'[quote="{post.author}"]{post.text}[/quote]\n'
        return Target(topic.forum, topic, subject=subject, text=quote)

    def write(self, mode: str) -> Response:
        target = self.target(mode)
        if target.edited or not target.forum.guests_post:
            self.require_member("log_in_to_post")
        if target.topic and target.topic.locked and not self.moderating:
            self.refuse("locked")
        if target.edited and not self.may_edit(target.edited):
            self.refuse("not_yours", 403)
        if not self.submitted():
            return self.form_page(target)
        if self.overtaken(target):
            return self.form_page(target, overtaken=self.number(self.LAST_SEEN_FIELD))
        errors = self.errors("posting", needs_subject=not target.topic, floods=not target.edited)
        if errors:
            return self.form_page(target, errors=errors)
        return self.stored(self.store(target), target)

    def submitted(self) -> bool:
        return "post" in self.visit.form and "preview" not in self.visit.form

    def overtaken(self, target: Target) -> bool:
        """Whether the topic has moved since the form was served. A held post does not move it."""
        if target.topic is None or target.edited or not self.settings.post_review:
            return False
        return self.number(self.LAST_SEEN_FIELD) not in (0, target.topic.last_post_id)

    def errors(self, form: str, needs_subject: bool, floods: bool = True) -> list[str]:
        text = self.visit.form.get("message", "").strip()
        length, limit = self.length(text), self.settings.max_length
        failed = {
            "invalid_form": not self.token_accepted(form),
            "empty": not text,
            "too_long": length > limit,
            "no_subject": needs_subject and not self.subject(),
            "flood": floods and self.flooding(),
        }
        keys = [key for key, fails in failed.items() if fails]
        return [self.words[key].format(length=length, limit=limit) for key in keys]

    def flooding(self) -> bool:
        member = self.member
        if not member or member.last_sent is None:
            return False
        if member.moderator and self.FLOOD_SPARES_MODERATORS:
            return False
        return 0 <= self.settings.clock() - member.last_sent < self.settings.flood

    def subject(self) -> str:
        return self.visit.form.get("subject", "").strip()[:_SUBJECT_LENGTH]

    def store(self, target: Target) -> Post:
        form = self.visit.form
        text = form["message"].strip()
        post = self._change(target.edited, text) if target.edited else self._add(target, text)
        post.subject = self.subject() or post.subject
        post.signed = "attach_sig" in form
        post.bbcode = "disable_bbcode" not in form
        post.smilies = "disable_smilies" not in form
        post.bare_links = "disable_magic_url" not in form
        topic = self.archive.topic(post.topic_id)
        if post is topic.posts[0]:
            topic.title = post.subject
        return post

    def _change(self, post: Post, text: str) -> Post:
        silent = self.moderating or post.id == self.archive.topic(post.topic_id).last_post_id
        self.archive.edit(post.id, text, None if silent else post.author)
        return post

    def _add(self, target: Target, text: str) -> Post:
        member = self.member
        name = member.name if member else self.visit.form.get("username") or self.words["guest"]
        guest, approved = member is None, not (member and member.queued)
        if member:
            member.last_sent = self.settings.clock()
        if target.topic:
            post_id = self.archive.post(target.topic.id, name, text, guest, approved)
            return self.archive.all_posts[post_id]
        forum_id = target.forum.id
        topic_id = self.archive.add_topic(forum_id, self.subject(), name, text, guest, approved)
        return self.archive.topic(topic_id).posts[0]

    def form_page(self, target: Target, **context: Any) -> Response:
        form = self.visit.form
        return self.page(
            "form",
            target=target,
            form=form,
            subject=form.get("subject", target.subject),
            text=form.get("message", target.text),
            **context,
        )

    def inbox(self, start: int = 0) -> Response:
        messages = self.archive.inbox(self.require_member().name)[::-1]
        return self.page("inbox", page=Page.of(messages, start, self.settings.topics_per_page))

    def open_private(self, message_id: int) -> PrivateMessage:
        member = self.require_member()
        message = self.archive.private_messages.get(message_id)
        if message is None or member.id not in (message.sender_id, message.to_id):
            self.refuse("no_message")
        return message

    def read_private(self, message_id: int) -> Response:
        message = self.open_private(message_id)
        message.read |= message.to_id == self.require_member().id
        return self.page("private", message=message)

    def write_private(self, recipients: list[Member], errors: list[str], send: bool) -> Response:
        sender, form = self.require_member(), self.visit.form
        if send:
            errors = errors + self.errors("private", needs_subject=True)
            if not recipients and not errors:
                errors = [self.words["no_recipient"]]
        if errors or not send:
            return self.page("compose", form=form, recipients=recipients, errors=errors)
        sender.last_sent = self.settings.clock()
        sent = [
            self.archive.send_private(sender.name, to.name, self.subject(), form["message"].strip())
            for to in recipients
        ]
        return self.message("sent", next=self.url("sent", sent[0]), refresh=3)

    def named_members(self, names: list[str]) -> tuple[list[Member], list[str]]:
        """The members with these names, and an error if one of them does not exist."""
        found = [self.archive.find_member(name) for name in names if name.strip()]
        errors = [] if all(found) else [self.words["unknown_recipient"]]
        return [member for member in found if member], errors
