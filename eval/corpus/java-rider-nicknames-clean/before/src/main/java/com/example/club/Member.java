package com.example.club;

import java.util.Objects;

public abstract class Member {
    protected final long id;
    protected String nickname;

    protected Member(long id, String nickname) {
        this.id = id;
        this.nickname = nickname;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Member member && id == member.id && nickname.equals(member.nickname);
    }

    @Override
    public int hashCode() {
        return Objects.hash(id, nickname);
    }
}
