// Generated from openapi/openapi.json by `make page-types`. Do not edit.

export type paths = Record<string, never>;
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        Absence: {
            player: string;
            name: string;
            reason?: components["schemas"]["AbsenceReason"];
        };
        AbsenceListPair: {
            home: components["schemas"]["Absence"][];
            away: components["schemas"]["Absence"][];
        };
        AbsenceReason: "ban" | "injury";
        AbsencesChanged: {
            type: "AbsencesChanged";
            unavailable: components["schemas"]["StringListPair"];
        };
        AbsencesRevised: {
            type: "AbsencesRevised";
            fixture: string;
            suspended: components["schemas"]["AbsenceListPair"];
        };
        Absentee: {
            player: string;
            name: string;
            reason: components["schemas"]["AbsenceReason"];
        };
        AbsenteeListPair: {
            home: components["schemas"]["Absentee"][];
            away: components["schemas"]["Absentee"][];
        };
        AddCompetitionEntropy: {
            type: "add_entropy";
            entropy: string;
        };
        AddEntrant: {
            type: "add_entrant";
            manager?: string | null;
            ai?: string | null;
            name?: string | null;
            team?: string | null;
        };
        AddEntropy: {
            type: "add_entropy";
            entropy: string;
            decision?: number | null;
            hint?: components["schemas"]["Hint"] | null;
        };
        AddedTimeShown: {
            type: "AddedTimeShown";
            minutes: number;
            delays: number;
        };
        AiInfo: {
            id: string;
            name: string;
            description: string;
            scripted: boolean;
        };
        Area: {
            zones: number[];
            rows: components["schemas"]["SlotRow"][];
        };
        AttackEnded: {
            type: "AttackEnded";
            side: components["schemas"]["Side"];
            ending: components["schemas"]["Ending"];
        };
        AttackStarted: {
            type: "AttackStarted";
            side: components["schemas"]["Side"];
        };
        AttackView: {
            side: components["schemas"]["Side"];
            last_of_half: boolean;
            head_to_heads: number;
            attacker: string | null;
            attacker_position: components["schemas"]["Position"] | null;
            defender: string | null;
            defender_position: components["schemas"]["Position"] | null;
            head_to_head: components["schemas"]["HeadToHeadView"] | null;
            fitting_boosts: components["schemas"]["OptionalBoostKindPair"];
        };
        Audit: {
            commitment: string;
            receipt: string;
            seed: string | null;
        };
        AwardFixture: {
            type: "award";
            fixture: string;
            reason: string;
            score: components["schemas"]["Integer0To99Pair"];
        };
        Ball: {
            side: components["schemas"]["Side"];
            zone: number;
            lane: components["schemas"]["Lane"];
            player: string | null;
        };
        BallReceived: {
            type: "BallReceived";
            side: components["schemas"]["Side"];
            player: string;
            zone: number;
            lane: components["schemas"]["Lane"];
            roll: number;
        };
        BasicRoll: "formation" | "normal" | "power_rating" | "work_rate" | "x_reading";
        BasicRollNumbers: {
            normal: number;
            formation_from: number;
            power_rating: number;
            work_rate: number;
            team_x: number;
            power_seconds: number;
            power_keeps_ball: number;
        };
        Batch: {
            commands: components["schemas"]["BatchCommand"][];
        };
        BatchCommand: {
            match: string;
            command: components["schemas"]["Command"];
            side?: components["schemas"]["Side"] | null;
        };
        BatchItem: {
            status: number;
            match?: components["schemas"]["MinimalView"] | null;
            code?: string | null;
            detail?: string | null;
        };
        BatchPlayed: {
            items: components["schemas"]["BatchItem"][];
        };
        BonusesEarned: {
            type: "BonusesEarned";
            side: components["schemas"]["Side"];
            specialists: number;
            attacks: number;
            boosts: number;
            versus_attack: boolean;
            versus_boost: boolean;
        };
        BooleanPair: {
            home: boolean;
            away: boolean;
        };
        Boost: {
            id: string;
            name: string;
            kind: components["schemas"]["BoostKind"];
            bonus: number;
            copies: number;
        };
        BoostDealt: {
            type: "BoostDealt";
            side: components["schemas"]["Side"];
            boost: string | null;
        };
        BoostKind: "luck" | "saving" | "shooting" | "skill" | "tackling" | "team_shape";
        BoostScript: {
            luck: components["schemas"]["LuckPolicy"];
            discards: components["schemas"]["BoostKind"][];
        };
        BoostTurned: {
            type: "BoostTurned";
            side: components["schemas"]["Side"];
            boost: string;
            fate: components["schemas"]["Fate"];
        };
        BoostUsed: {
            type: "BoostUsed";
            side: components["schemas"]["Side"];
            boost: string;
        };
        BoostWithheld: {
            type: "BoostWithheld";
            side: components["schemas"]["Side"];
        };
        BoostsReshuffled: {
            type: "BoostsReshuffled";
            cards: number;
        };
        BracketRound: {
            round: number;
            name: string;
            ties: components["schemas"]["FixtureView"][];
            byes: string[];
        };
        BracketRoundPage: {
            items: components["schemas"]["BracketRound"][];
            next: string | null;
        };
        By: "ai" | "carry_over" | "clock" | "person";
        CallOff: "declined" | "expired" | "withdrawn";
        CancelCompetition: {
            type: "cancel";
        };
        CancelOrders: {
            type: "cancel_orders";
            decision?: number | null;
            hint?: components["schemas"]["Hint"] | null;
        };
        Card: "red" | "second_yellow" | "yellow";
        CardShown: {
            type: "CardShown";
            side: components["schemas"]["Side"];
            player: string;
            card: components["schemas"]["Card"];
        };
        Cause: "injured" | "sent_off" | "substituted";
        Challenge: {
            type: "challenge";
            player: string;
            decision?: number | null;
            hint?: components["schemas"]["Hint"] | null;
        };
        ChallengeChart: {
            seconds: number;
            d1: components["schemas"]["ChallengeRow"][];
            d2: components["schemas"]["ChallengeRow"][];
            d3: components["schemas"]["ChallengeRow"][];
            d4: components["schemas"]["ChallengeRow"][];
            d5: components["schemas"]["ChallengeRow"][];
        };
        ChallengeDeclined: {
            type: "ChallengeDeclined";
            side: components["schemas"]["Side"];
        };
        ChallengeMade: {
            type: "ChallengeMade";
            side: components["schemas"]["Side"];
            player: string;
            opponent: string;
            defence: number;
            roll: number;
            result: components["schemas"]["Tackle"];
            seconds: number;
        };
        ChallengeRow: {
            d100: number[];
            result: components["schemas"]["Tackle"];
        };
        ChancesAt: {
            seq: number;
            home: number;
            draw: number;
            away: number;
        };
        ChangeFormation: {
            type: "change_formation";
            formation: string;
            decision?: number | null;
            hint?: components["schemas"]["Hint"] | null;
        };
        Chart: {
            seconds: number;
            rows: components["schemas"]["ChartRow"][];
        };
        ChartName: "block" | "breakaway" | "corner" | "cross" | "curled_free_kick" | "driven_free_kick" | "formation" | "general_x_1" | "general_x_2" | "goal_kick" | "indirect_chance" | "indirect_free_kick" | "marker" | "off_target" | "save" | "team_x" | "through_ball" | "throw_in" | "work_rate";
        ChartRead: {
            type: "ChartRead";
            side: components["schemas"]["Side"];
            chart: components["schemas"]["ChartName"];
            roll: number;
            outcome: components["schemas"]["Outcome"];
            seconds: number;
            d6?: number | null;
            modifier?: number;
            chance?: number;
        };
        ChartRow: {
            result: components["schemas"]["Upshot"];
            move?: number;
            to?: number | null;
            slot?: number | null;
            bonus?: number;
            d100: number[];
            d6?: number[];
            text: string;
        };
        Charts: {
            work_rate: components["schemas"]["Chart"];
            general_x_1: components["schemas"]["Chart"];
            general_x_2: components["schemas"]["Chart"];
            marker: components["schemas"]["Chart"];
            through_ball: components["schemas"]["Chart"];
            breakaway: components["schemas"]["Chart"];
            cross: components["schemas"]["Chart"];
            block: components["schemas"]["Chart"];
            off_target: components["schemas"]["Chart"];
            save: components["schemas"]["Chart"];
            throw_in: components["schemas"]["Chart"];
            goal_kick: components["schemas"]["Chart"];
            corner: components["schemas"]["Chart"];
            indirect_free_kick: components["schemas"]["Chart"];
            indirect_chance: components["schemas"]["Chart"];
            driven_free_kick: components["schemas"]["Chart"];
            curled_free_kick: components["schemas"]["Chart"];
            shot: components["schemas"]["ShotChart"];
            penalty: components["schemas"]["ShotChart"];
            solo_run: components["schemas"]["ShotChart"];
            challenge: components["schemas"]["ChallengeChart"];
            injury: components["schemas"]["InjuryChart"];
            foul: components["schemas"]["SlotChart"];
            who_takes_it: components["schemas"]["SlotChart"];
        };
        Check: "commitment" | "completeness" | "pack" | "receipt" | "rules" | "running_hash" | "signature" | "store";
        ChooseTactic: {
            type: "choose_tactic";
            tactic: string;
            decision?: number | null;
            hint?: components["schemas"]["Hint"] | null;
        };
        Clock: {
            seconds: number;
            on_timeout?: components["schemas"]["OnTimeout"];
            hand_over_after?: number;
        };
        Club: {
            id: string;
            name: string;
            style: string;
            formation: string;
            x_chart: string;
            power: number;
            defence_p: number;
            defence_1: number;
            defence_2: number;
            defence_3: number;
            defence_4: number;
            box_on_target: number;
            box_in_goal: number;
            aggression: number;
        };
        Command: components["schemas"]["Resign"] | components["schemas"]["AddEntropy"] | components["schemas"]["Delegate"] | components["schemas"]["Continue"] | components["schemas"]["DraftPlayer"] | components["schemas"]["ChooseTactic"] | components["schemas"]["SelectLineUp"] | components["schemas"]["PlayBoost"] | components["schemas"]["Pass"] | components["schemas"]["NameKickers"] | components["schemas"]["SubmitTeamSheet"] | components["schemas"]["MakePlay"] | components["schemas"]["Challenge"] | components["schemas"]["StandOff"] | components["schemas"]["SetOffsideTrap"] | components["schemas"]["TakeFreeKick"] | components["schemas"]["Substitute"] | components["schemas"]["ChangeFormation"] | components["schemas"]["SetMarking"] | components["schemas"]["CancelOrders"] | components["schemas"]["SetPlan"];
        CommandAccepted: {
            type: "CommandAccepted";
            side: components["schemas"]["Side"];
            by: components["schemas"]["By"];
            ai: string | null;
            decision: number | null;
            command: components["schemas"]["Command"] | null;
            dice: number[][] | null;
        };
        Commentary: {
            items: components["schemas"]["Line"][];
            next: number | null;
        };
        CompetitionCancelled: {
            type: "CompetitionCancelled";
            unplayed: string[];
        };
        CompetitionCommand: components["schemas"]["EnterCompetition"] | components["schemas"]["AddCompetitionEntropy"] | components["schemas"]["AddEntrant"] | components["schemas"]["WithdrawEntrant"] | components["schemas"]["StartCompetition"] | components["schemas"]["CancelCompetition"] | components["schemas"]["AwardFixture"] | components["schemas"]["ReplayFixture"] | components["schemas"]["RescheduleRound"] | components["schemas"]["StartNextSeason"];
        CompetitionCreated: {
            type: "CompetitionCreated";
            id: string;
            organiser: string;
            terms: components["schemas"]["CompetitionTerms"];
            entrants: components["schemas"]["Entrant"][];
            commitment: string;
            previous_season?: components["schemas"]["PreviousSeason"] | null;
        };
        CompetitionEnvelope: {
            seq: number;
            time: string;
            event: components["schemas"]["CompetitionEvent"];
            receipt: string;
        };
        CompetitionEvent: components["schemas"]["CompetitionCreated"] | components["schemas"]["EntrantAdded"] | components["schemas"]["EntrantEntered"] | components["schemas"]["EntrantAddedEntropy"] | components["schemas"]["EntrantWithdrew"] | components["schemas"]["DrawMade"] | components["schemas"]["RoundStarted"] | components["schemas"]["RoundRescheduled"] | components["schemas"]["TiesReopened"] | components["schemas"]["TieFilled"] | components["schemas"]["MatchAssigned"] | components["schemas"]["AbsencesRevised"] | components["schemas"]["MatchReported"] | components["schemas"]["FixtureSettled"] | components["schemas"]["FixtureAwarded"] | components["schemas"]["ReplayOrdered"] | components["schemas"]["CompetitionFinished"] | components["schemas"]["CompetitionCancelled"] | components["schemas"]["NextSeasonOpened"];
        CompetitionEvents: {
            items: components["schemas"]["CompetitionEnvelope"][];
            next: number | null;
        };
        CompetitionFindings: {
            terms: components["schemas"]["CompetitionTerms"];
            organiser: string;
            entrants: components["schemas"]["Entrant"][];
            status: components["schemas"]["CompetitionStatus"];
            winner: components["schemas"]["Entrant"] | null;
            table: components["schemas"]["TableRow"][];
            matches: number;
            corrections: number;
            seeded: boolean;
            seeds_checked: boolean;
            commitment: string;
            receipt: string;
            receipt_covers: number | null;
            receipt_match: string | null;
            origin: components["schemas"]["Origin"];
            signed_with: string | null;
        };
        CompetitionFinished: {
            type: "CompetitionFinished";
            winner: string | null;
        };
        CompetitionFormat: "cup" | "groups" | "league";
        CompetitionNews: {
            competition: string;
            seq: number;
            name: string;
            status: components["schemas"]["CompetitionStatus"];
            event: string;
            fixture: components["schemas"]["FixtureView"] | null;
            match: string | null;
            text: string;
        };
        CompetitionNotice: {
            type: components["schemas"]["NoticeType"];
            timestamp: string;
            data: components["schemas"]["CompetitionNews"];
        };
        CompetitionStatus: "cancelled" | "finished" | "open" | "running";
        CompetitionSummary: {
            id: string;
            name: string;
            ruleset: string;
            format: components["schemas"]["CompetitionFormat"];
            visibility: components["schemas"]["Visibility"];
            seeded: boolean;
            status: components["schemas"]["CompetitionStatus"];
            organiser: components["schemas"]["Organiser"];
            entered: number;
            places_left: number;
            round: number;
            rounds: number;
            winner: string | null;
            winner_name: string | null;
            your_status: components["schemas"]["EntrantStatus"] | null;
            created: string;
        };
        CompetitionSummaryPage: {
            items: components["schemas"]["CompetitionSummary"][];
            next: string | null;
        };
        CompetitionTerms: {
            name: string;
            ruleset: string;
            rules_version: number;
            pack: string;
            options: {
                [key: string]: boolean | number | string;
            };
            format: components["schemas"]["CompetitionFormat"];
            legs: number;
            places: number;
            tiebreaks: components["schemas"]["TableTiebreak"][];
            clock: components["schemas"]["Clock"] | null;
            round_seconds: number | null;
            visibility: components["schemas"]["Visibility"];
            seeded: boolean;
            edition?: number;
            schedule?: components["schemas"]["Schedule"];
            play?: components["schemas"]["PlayMode"];
            entropy?: boolean;
        };
        CompetitionVerification: {
            valid: boolean;
            competition: string;
            events: number;
            first_mismatch: components["schemas"]["Mismatch"] | null;
            in_match: string | null;
            findings: components["schemas"]["CompetitionFindings"] | null;
        };
        CompetitionView: {
            name: string;
            ruleset: string;
            rules_version: number;
            pack: string;
            options: {
                [key: string]: boolean | number | string;
            };
            format: components["schemas"]["CompetitionFormat"];
            legs: number;
            places: number;
            tiebreaks: components["schemas"]["TableTiebreak"][];
            clock: components["schemas"]["Clock"] | null;
            round_seconds: number | null;
            visibility: components["schemas"]["Visibility"];
            seeded: boolean;
            edition?: number;
            schedule?: components["schemas"]["Schedule"];
            play?: components["schemas"]["PlayMode"];
            entropy?: boolean;
            id: string;
            status: components["schemas"]["CompetitionStatus"];
            version: number;
            created: string;
            organiser: components["schemas"]["Organiser"];
            entrants: components["schemas"]["EntrantView"][];
            places_left: number;
            round: number;
            rounds: number;
            winner: string | null;
            you: string | null;
            you_were_removed: boolean;
            next_fixture: components["schemas"]["FixtureView"] | null;
            kick_offs: string[];
            previous_season: string | null;
            next_season: string | null;
            commitment: string;
            receipt: string;
        };
        Condition: {
            minute?: number | null;
            score?: components["schemas"]["ScoreState"] | null;
            booked?: string | null;
        };
        Conduct: {
            booked: string[];
            sent_off: string[];
        };
        Contest: "duel" | "shot";
        Continue: {
            type: "continue";
            decision?: number | null;
            hint?: components["schemas"]["Hint"] | null;
        };
        CornerAwarded: {
            type: "CornerAwarded";
            side: components["schemas"]["Side"];
        };
        Created: {
            match: components["schemas"]["MatchView"];
            tokens: components["schemas"]["PerSeat"];
            invites: components["schemas"]["PerSeat"];
            creator_token: string | null;
        };
        Criterion: "highest salary" | "highest saving" | "highest shooting" | "highest skill" | "highest skill plus shooting" | "highest tackling" | "highest tackling or saving" | "lowest salary" | "lowest shooting" | "lowest skill" | "lowest tackling" | "specialist";
        Decision: {
            id: number;
            kind: string;
            deadline: string | null;
            actions: components["schemas"]["Command"][];
            exhaustive: boolean;
            cause?: string | null;
        };
        DecisionOpened: {
            type: "DecisionOpened";
            side: components["schemas"]["Side"];
            decision: number;
            kind: string;
            deadline: string | null;
            cause?: string | null;
        };
        DecisionTimedOut: {
            type: "DecisionTimedOut";
            side: components["schemas"]["Side"];
            decision: number;
        };
        DecisionsDelegated: {
            type: "DecisionsDelegated";
            side: components["schemas"]["Side"];
            ai: string;
            kinds: string[];
            pause?: components["schemas"]["Pause"] | null;
            handed_over?: boolean;
        };
        Deck: {
            ruleset: "five-a-side";
            name: string;
            description: string;
            players: components["schemas"]["Player"][];
            tactics: components["schemas"]["Tactic"][];
            boosts: components["schemas"]["Boost"][];
            white_d8: components["schemas"]["Position"][];
            red_d8: components["schemas"]["Position"][];
            unopposed_from: number;
            referee: components["schemas"]["RefereeNumbers"];
            managers: components["schemas"]["Script"][];
        };
        Delegate: {
            type: "delegate";
            kinds?: string[] | null;
            ai?: string | null;
            pause?: components["schemas"]["Pause"] | null;
            decision?: number | null;
            hint?: components["schemas"]["Hint"] | null;
        };
        Delegation: {
            ai: string;
            kinds: string[];
            pause?: components["schemas"]["Pause"] | null;
            handed_over?: boolean;
        };
        DelegationMade: {
            seq: number;
            event: components["schemas"]["DecisionsDelegated"];
        };
        Delivery: "curled" | "driven";
        DeliveryAttempt: {
            id: string;
            type: components["schemas"]["NoticeType"];
            attempt: number;
            time: string;
            status: number | null;
            error: string | null;
            next_attempt: string | null;
        };
        DeliveryAttemptPage: {
            items: components["schemas"]["DeliveryAttempt"][];
            next: string | null;
        };
        Departure: {
            player: string;
            cause: components["schemas"]["Cause"];
            moment: string;
            replaced_by: string | null;
        };
        DiceRolled: {
            type: "DiceRolled";
            dice: number[][] | null;
        };
        DraftOpened: {
            type: "DraftOpened";
            side: components["schemas"]["Side"];
            rolls: components["schemas"]["IntegerPair"][];
        };
        DraftPlayer: {
            type: "draft_player";
            player: string;
            decision?: number | null;
            hint?: components["schemas"]["Hint"] | null;
        };
        DraftScript: {
            picks_first: boolean;
            order: components["schemas"]["Criterion"][];
            table: number[];
        };
        DrawMade: {
            type: "DrawMade";
            seed: string;
            dice: number[][];
            lots: string[];
            teams: {
                [key: string]: string;
            };
            fixtures: components["schemas"]["Pairing"][];
            kick_offs?: string[];
        };
        Effort: {
            player: string;
            rating: number;
            boost: number;
            die: number | null;
        };
        ElevenASidePack: {
            ruleset: "eleven-a-side";
            name: string;
            description: string;
            numbers: components["schemas"]["Numbers"];
            charts: components["schemas"]["Charts"];
            formations: {
                [key: string]: components["schemas"]["Formation"];
            };
            x_charts: {
                [key: string]: components["schemas"]["Chart"];
            };
            teams: components["schemas"]["Club"][];
            players: components["schemas"]["Footballer"][];
        };
        ElevenASideView: {
            ruleset: "eleven-a-side";
            period: components["schemas"]["Period"];
            clock: components["schemas"]["MatchClock"];
            score: components["schemas"]["IntegerPair"];
            ball: components["schemas"]["Ball"] | null;
            trail: components["schemas"]["Ball"][];
            teams: components["schemas"]["TeamPair"];
            conduct: components["schemas"]["Conduct"];
            substitutes_allowed: number;
            orders: components["schemas"]["OptionalOrderListPair"];
            plans: components["schemas"]["OptionalPlannedOrderListPair"];
            shoot_out: components["schemas"]["ShootOut"] | null;
        };
        Ending: "goal" | "saved" | "stopped";
        EnterCompetition: {
            type: "enter";
            name?: string | null;
            team?: string | null;
            entropy?: string | null;
        };
        Entrant: {
            id: string;
            name: string;
            manager: string | null;
            ai: string | null;
            team: string | null;
            status: components["schemas"]["EntrantStatus"];
        };
        EntrantAdded: {
            type: "EntrantAdded";
            entrant: components["schemas"]["Entrant"];
        };
        EntrantAddedEntropy: {
            type: "EntrantAddedEntropy";
            entrant: string;
            entropy: string;
        };
        EntrantEntered: {
            type: "EntrantEntered";
            entrant: components["schemas"]["Entrant"];
        };
        EntrantRequest: {
            manager?: string | null;
            ai?: string | null;
            name?: string | null;
            team?: string | null;
        };
        EntrantStatus: "entered" | "invited" | "struck_out" | "withdrawn";
        EntrantView: {
            id: string;
            name: string;
            manager: string | null;
            ai: string | null;
            team: string | null;
            status: components["schemas"]["EntrantStatus"];
            handle: string | null;
            bans: components["schemas"]["Absentee"][];
            injuries: components["schemas"]["Injury"][];
            added_entropy: boolean;
        };
        EntrantWithdrew: {
            type: "EntrantWithdrew";
            entrant: string;
            removed: boolean;
            struck_out: boolean;
        };
        EntropyAdded: {
            type: "EntropyAdded";
            side: components["schemas"]["Side"];
            entropy: string;
        };
        Envelope: {
            seq: number;
            time: string;
            event: components["schemas"]["Event"];
            receipt: string;
        };
        Event: components["schemas"]["MatchCreated"] | components["schemas"]["MatchForked"] | components["schemas"]["SeatTaken"] | components["schemas"]["KickOffMoved"] | components["schemas"]["AbsencesChanged"] | components["schemas"]["KickOffCame"] | components["schemas"]["DecisionOpened"] | components["schemas"]["DecisionTimedOut"] | components["schemas"]["CommandAccepted"] | components["schemas"]["DiceRolled"] | components["schemas"]["EntropyAdded"] | components["schemas"]["DecisionsDelegated"] | components["schemas"]["MatchFinished"] | components["schemas"]["TacticChosen"] | components["schemas"]["LineUpSelected"] | components["schemas"]["TacticsRevealed"] | components["schemas"]["LineUpsRevealed"] | components["schemas"]["HalfStarted"] | components["schemas"]["HalfEnded"] | components["schemas"]["GoalScored"] | components["schemas"]["FoulCommitted"] | components["schemas"]["CardShown"] | components["schemas"]["ShootOutStarted"] | components["schemas"]["KickingOrderNamed"] | components["schemas"]["ShootOutKickTaken"] | components["schemas"]["LotsDrawn"] | components["schemas"]["PlayersDealt"] | components["schemas"]["DraftOpened"] | components["schemas"]["PlayerDrafted"] | components["schemas"]["BonusesEarned"] | components["schemas"]["BoostDealt"] | components["schemas"]["BoostsReshuffled"] | components["schemas"]["BoostTurned"] | components["schemas"]["BoostUsed"] | components["schemas"]["BoostWithheld"] | components["schemas"]["AttackStarted"] | components["schemas"]["PlayersSelected"] | components["schemas"]["UnopposedRunRolled"] | components["schemas"]["HeadToHeadStarted"] | components["schemas"]["HeadToHeadRolled"] | components["schemas"]["FreeKickRolled"] | components["schemas"]["AttackEnded"] | components["schemas"]["KickedOff"] | components["schemas"]["BallReceived"] | components["schemas"]["LooseBallContested"] | components["schemas"]["PlayMade"] | components["schemas"]["PowerContested"] | components["schemas"]["XChartDrawn"] | components["schemas"]["ChartRead"] | components["schemas"]["ChallengeMade"] | components["schemas"]["ChallengeDeclined"] | components["schemas"]["OffsideTrapTried"] | components["schemas"]["OffsideTrapDeclined"] | components["schemas"]["OffsideCalled"] | components["schemas"]["ShotTaken"] | components["schemas"]["CornerAwarded"] | components["schemas"]["InjuryChecked"] | components["schemas"]["OffenderNamed"] | components["schemas"]["FreeKickAwarded"] | components["schemas"]["OrderGiven"] | components["schemas"]["OrdersCancelled"] | components["schemas"]["PlanSet"] | components["schemas"]["OrderLapsed"] | components["schemas"]["SubstitutionMade"] | components["schemas"]["PlayerWithdrawn"] | components["schemas"]["OutfielderWentInGoal"] | components["schemas"]["MarkingChanged"] | components["schemas"]["AddedTimeShown"];
        EventPage: {
            items: components["schemas"]["Envelope"][];
            next: number | null;
        };
        Fate: "active" | "discarded" | "set_aside";
        Feed: {
            items: components["schemas"]["FeedItem"][];
            next: string | null;
            cursor: string;
        };
        FeedItem: {
            cursor: string;
            match: string;
            seq: number;
            time: string;
            event: components["schemas"]["Event"];
            receipt: string;
        };
        Findings: {
            ruleset: string;
            rules_version: number;
            pack: string;
            built_in_pack: string | null;
            parent: string | null;
            score: components["schemas"]["IntegerPair"];
            result: components["schemas"]["Result"];
            seeded: boolean;
            entropy: components["schemas"]["BooleanPair"];
            commitment: string;
            receipt: string;
            receipt_covers: number | null;
            opened_at: number;
            began: string;
            ended: string;
            seats: components["schemas"]["SeatFindingsPair"];
            origin: components["schemas"]["Origin"];
            signed_with: string | null;
            signature: string | null;
            stored: components["schemas"]["Stored"] | null;
        };
        Finish: "blocked" | "corner" | "goal" | "off_target" | "saved" | "usual";
        FiveASideView: {
            ruleset: "five-a-side";
            stage: components["schemas"]["Stage"];
            half: number;
            referee: boolean;
            score: components["schemas"]["IntegerPair"];
            pool: components["schemas"]["Player"][];
            teams: components["schemas"]["SquadViewPair"];
            booked: string[];
            sent_off: string[];
            boost_deck: number;
            discards: string[];
            attack: components["schemas"]["AttackView"] | null;
            shoot_out: components["schemas"]["ShootOut"] | null;
        };
        FixtureAwarded: {
            type: "FixtureAwarded";
            fixture: string;
            score: components["schemas"]["IntegerPair"];
            reason: string;
        };
        FixtureSettled: {
            type: "FixtureSettled";
            fixture: string;
            settlement: components["schemas"]["Settlement"];
        };
        FixtureStatus: "playing" | "scheduled" | "settled";
        FixtureView: {
            id: string;
            round: number;
            group: string | null;
            home: string | null;
            away: string | null;
            qualifiers: components["schemas"]["OptionalQualifierPair"] | null;
            status: components["schemas"]["FixtureStatus"];
            match: string | null;
            deadline: string | null;
            kick_off: string | null;
            suspended: components["schemas"]["AbsenteeListPair"];
            score: components["schemas"]["IntegerPair"] | null;
            shoot_out: components["schemas"]["IntegerPair"] | null;
            winner: string | null;
            settled_by: components["schemas"]["SettledBy"] | null;
            reason: string | null;
            live_score: components["schemas"]["IntegerPair"] | null;
        };
        FixtureViewPage: {
            items: components["schemas"]["FixtureView"][];
            next: string | null;
        };
        Flaw: {
            path: (string | number)[];
            message: string;
        };
        Footballer: {
            id: string;
            team: string;
            name: string;
            position: components["schemas"]["Role"];
            lane: components["schemas"]["Lane"];
            keep_1: number;
            aggressive_breakaway: number;
            aggressive_2: number;
            aggressive_1: number;
            short_2: number;
            short_1: number;
            long_through_ball: number;
            long_3: number;
            long_2: number;
            on_target: number;
            in_goal: number;
            defence: number;
            work_rate: number;
            super_sub?: boolean;
            gk?: number;
        };
        Formation: {
            slots: components["schemas"]["Station"][];
            shot_penalty: number;
            chart: components["schemas"]["Chart"];
            ball: components["schemas"]["SlotChart"];
        };
        FoulCommitted: {
            type: "FoulCommitted";
            side: components["schemas"]["Side"];
            player: string;
            victim: string;
            card_roll: number | null;
        };
        FreeKickAwarded: {
            type: "FreeKickAwarded";
            side: components["schemas"]["Side"];
            kind: components["schemas"]["FreeKickKind"];
            zone: number;
            player?: string | null;
            advance?: number;
            seconds?: number;
            direct_roll?: number | null;
            taker_roll?: number | null;
        };
        FreeKickKind: "direct" | "indirect" | "midfield" | "own_half" | "penalty";
        FreeKickRolled: {
            type: "FreeKickRolled";
            side: components["schemas"]["Side"];
            roll: number;
            direct: boolean;
        };
        GameState: components["schemas"]["FiveASideView"] | components["schemas"]["ElevenASideView"];
        GoalScored: {
            type: "GoalScored";
            side: components["schemas"]["Side"];
            player: string;
            own_goal: boolean;
        };
        HalfEnded: {
            type: "HalfEnded";
            half: number;
            score: components["schemas"]["IntegerPair"];
        };
        HalfStarted: {
            type: "HalfStarted";
            half: number;
        };
        HeadToHeadRolled: {
            type: "HeadToHeadRolled";
            side: components["schemas"]["Side"];
            contest: components["schemas"]["Contest"];
            attack: components["schemas"]["Effort"];
            defence: components["schemas"]["Effort"];
            rerolled: components["schemas"]["Side"] | null;
            chance: number;
            verdict: components["schemas"]["Verdict"];
        };
        HeadToHeadStarted: {
            type: "HeadToHeadStarted";
            side: components["schemas"]["Side"];
            contest: components["schemas"]["Contest"];
            attack: components["schemas"]["Effort"];
            defence: components["schemas"]["Effort"];
        };
        HeadToHeadView: {
            contest: components["schemas"]["Contest"];
            attack: components["schemas"]["Effort"];
            defence: components["schemas"]["Effort"];
            verdict: components["schemas"]["Verdict"] | null;
        };
        Health: {
            status: string;
        };
        Hint: {
            label: string;
            odds?: {
                [key: string]: number;
            } | null;
            note?: string | null;
            risk?: number | null;
            futile?: boolean;
            numbers?: {
                [key: string]: number;
            };
        };
        Incident: {
            seq: number;
            moment: string | null;
            kind: string;
            side: components["schemas"]["Side"];
            player: string;
            name: string;
        };
        Injury: {
            player: string;
            name: string;
            matches: number;
        };
        InjuryChart: {
            rows: components["schemas"]["InjuryRow"][];
        };
        InjuryChecked: {
            type: "InjuryChecked";
            side: components["schemas"]["Side"];
            player: string;
            roll: number;
            must_leave: boolean;
        };
        InjuryRow: {
            d100: number[];
            must_leave?: boolean;
            text?: string;
        };
        Inspiration: "shooting" | "work_rate";
        Integer0To100Pair: {
            home: number;
            away: number;
        };
        Integer0To99Pair: {
            home: number;
            away: number;
        };
        Integer1To101Pair: {
            home: number;
            away: number;
        };
        IntegerPair: {
            home: number;
            away: number;
        };
        Invitation: {
            invite: string;
        };
        IssuedToken: {
            id: string;
            token: string;
            label: string;
            scope: components["schemas"]["Scope"];
        };
        IssuedWebhook: {
            id: string;
            url: string;
            types: components["schemas"]["NoticeType"][];
            secret: string;
        };
        Join: {
            name?: string | null;
            invite?: string | null;
            team?: string | null;
        };
        KeySet: {
            keys: components["schemas"]["PublicKey"][];
        };
        KickOffCame: {
            type: "KickOffCame";
        };
        KickOffMoved: {
            type: "KickOffMoved";
            kick_off: string;
        };
        KickResult: "missed" | "saved" | "scored";
        KickedOff: {
            type: "KickedOff";
            side: components["schemas"]["Side"];
            seconds: number;
        };
        Kicker: {
            player: string;
            chance: number;
        };
        KickerListPair: {
            home: components["schemas"]["Kicker"][];
            away: components["schemas"]["Kicker"][];
        };
        KickingOrderNamed: {
            type: "KickingOrderNamed";
            side: components["schemas"]["Side"];
            players: string[] | null;
        };
        KillingTimeNumbers: {
            last_minutes: number;
            seconds: number;
            fouled: number;
        };
        Lane: "centre" | "left" | "right";
        Line: {
            seq: number;
            type: string;
            moment: string | null;
            text: string;
            dice: string | null;
        };
        LineUpScript: {
            keeper: components["schemas"]["Criterion"][];
            outfield: components["schemas"]["Criterion"][];
            places: components["schemas"]["Placing"][];
        };
        LineUpSelected: {
            type: "LineUpSelected";
            side: components["schemas"]["Side"];
            lineup: {
                [key: string]: string | null;
            } | null;
        };
        LineUpsRevealed: {
            type: "LineUpsRevealed";
            lineups: components["schemas"]["OptionalStringMapPair"];
        };
        LooseBallContested: {
            type: "LooseBallContested";
            side: components["schemas"]["Side"];
            slot: number;
            roll: number;
            contest_roll: number;
            won: boolean;
            seconds: number;
        };
        LotsDrawn: {
            type: "LotsDrawn";
            roll: number;
            winner: components["schemas"]["Side"];
        };
        LuckPolicy: "first chance" | "first head to head of the last attack" | "first shot";
        MakePlay: {
            type: "make_play";
            option: components["schemas"]["PlayOption"];
            decision?: number | null;
            hint?: components["schemas"]["Hint"] | null;
        };
        Manager: {
            id: string;
            name: string;
            handle: string;
        };
        ManagerPage: {
            items: components["schemas"]["Manager"][];
            next: string | null;
        };
        ManagerToken: {
            id: string;
            name: string;
            token: string;
            handle: string;
        };
        Marking: {
            marker: string;
            opponent: string;
        };
        MarkingChanged: {
            type: "MarkingChanged";
            side: components["schemas"]["Side"];
            marking: components["schemas"]["Marking"][];
        };
        MatchAssigned: {
            type: "MatchAssigned";
            fixture: string;
            match: string;
            deadline: string | null;
            suspended: components["schemas"]["AbsenceListPair"];
            kick_off?: string | null;
        };
        MatchClock: {
            half: number;
            seconds: number;
            delays: number;
            added_minutes: number | null;
        };
        MatchCreated: {
            type: "MatchCreated";
            seats: components["schemas"]["SeatPair"];
            visibility: components["schemas"]["Visibility"];
            clock: components["schemas"]["Clock"] | null;
            entropy: boolean;
            seeded: boolean;
            commitment: string;
            seed: string | null;
            starts_by?: string | null;
            competition?: string | null;
            ends_by?: string | null;
            kick_off?: string | null;
            play?: components["schemas"]["PlayMode"];
            ruleset: string;
            rules_version: number;
            pack: string;
            pack_name: string | null;
            options: {
                [key: string]: boolean | number | string;
            };
        };
        MatchFinished: {
            type: "MatchFinished";
            winner: components["schemas"]["Side"] | null;
            reason: components["schemas"]["Reason"];
            score: components["schemas"]["IntegerPair"];
            shoot_out?: components["schemas"]["IntegerPair"] | null;
            set_aside?: components["schemas"]["SetAside"] | null;
        };
        MatchForked: {
            type: "MatchForked";
            seats: components["schemas"]["SeatPair"];
            visibility: components["schemas"]["Visibility"];
            clock: components["schemas"]["Clock"] | null;
            entropy: boolean;
            seeded: boolean;
            commitment: string;
            seed: string | null;
            starts_by?: string | null;
            competition?: string | null;
            ends_by?: string | null;
            kick_off?: string | null;
            play?: components["schemas"]["PlayMode"];
            parent: string;
            parent_seed: string;
            parent_receipt: string;
        };
        MatchNews: {
            match: string;
            seq: number;
            ruleset: string;
            competition: string | null;
            seats: components["schemas"]["SeatPair"];
            names: components["schemas"]["StringPair"];
            score: components["schemas"]["IntegerPair"];
            text: string;
            side?: components["schemas"]["Side"] | null;
            decision?: number | null;
            kind?: string | null;
            deadline?: string | null;
            scorer?: string | null;
            own_goal?: boolean | null;
            moment?: string | null;
            minute?: number | null;
            result?: components["schemas"]["Result"] | null;
            kick_off?: string | null;
        };
        MatchNotice: {
            type: components["schemas"]["NoticeType"];
            timestamp: string;
            data: components["schemas"]["MatchNews"];
        };
        MatchReport: {
            receipt: string;
            score: components["schemas"]["IntegerPair"];
            result: components["schemas"]["Result"];
            awaited: components["schemas"]["Side"][];
            players: components["schemas"]["PlayerReport"][];
            handed_in?: components["schemas"]["Side"][];
        };
        MatchReported: {
            type: "MatchReported";
            match: string;
            report: components["schemas"]["MatchReport"];
        };
        MatchSummary: {
            id: string;
            ruleset: string;
            visibility: components["schemas"]["Visibility"];
            status: components["schemas"]["Status"];
            seats: components["schemas"]["SeatPair"];
            score: components["schemas"]["IntegerPair"];
            result: components["schemas"]["Result"] | null;
            created: string;
            updated: string;
            clock: components["schemas"]["Clock"] | null;
            competition: string | null;
            waiting_for: components["schemas"]["Side"][];
            rated: boolean;
            unrated_because: string | null;
            parent: string | null;
            imported: boolean;
            kick_off: string | null;
        };
        MatchSummaryPage: {
            items: components["schemas"]["MatchSummary"][];
            next: string | null;
        };
        MatchView: {
            id: string;
            ruleset: string;
            rules_version: number;
            pack: string;
            options: {
                [key: string]: boolean | number | string;
            };
            visibility: components["schemas"]["Visibility"];
            clock: components["schemas"]["Clock"] | null;
            seeded: boolean;
            parent: string | null;
            status: components["schemas"]["Status"];
            version: number;
            you: components["schemas"]["Side"] | null;
            seats: components["schemas"]["SeatPair"];
            delegations: components["schemas"]["OptionalDelegationPair"];
            score: components["schemas"]["IntegerPair"];
            result: components["schemas"]["Result"] | null;
            waiting_for: components["schemas"]["Side"][];
            decision: components["schemas"]["Decision"] | null;
            state: components["schemas"]["GameState"];
            audit: components["schemas"]["Audit"];
            starts_by: string | null;
            competition: string | null;
            ends_by: string | null;
            kick_off: string | null;
            play: components["schemas"]["PlayMode"];
            ended_because: string | null;
            rated: boolean;
            unrated_because: string | null;
            rematch: string | null;
            called_off_because: components["schemas"]["CallOff"] | null;
            imported: boolean;
        };
        MatchViewPage: {
            items: components["schemas"]["MatchView"][];
            next: string | null;
        };
        MinimalPlayed: {
            match: components["schemas"]["MinimalView"];
        };
        MinimalView: {
            id: string;
            status: components["schemas"]["Status"];
            version: number;
            score: components["schemas"]["IntegerPair"];
            result: components["schemas"]["Result"] | null;
            decision: components["schemas"]["Decision"] | null;
            audit: components["schemas"]["Audit"];
        };
        Mismatch: {
            seq: number | null;
            check: components["schemas"]["Check"];
            detail: string;
            expected: unknown;
            found: unknown;
        };
        Mistake: {
            seq: number;
            side: components["schemas"]["Side"];
            cost: number;
            played: components["schemas"]["Command"];
            better: components["schemas"]["Command"];
            text: string;
            moment: string | null;
        };
        NameKickers: {
            type: "name_kickers";
            players: string[];
            decision?: number | null;
            hint?: components["schemas"]["Hint"] | null;
        };
        NewCompetition: {
            name: string;
            ruleset: string;
            format: components["schemas"]["CompetitionFormat"];
            entrants?: components["schemas"]["EntrantRequest"][];
            places?: number;
            legs?: number;
            tiebreaks?: components["schemas"]["TableTiebreak"][];
            clock?: components["schemas"]["Clock"] | null;
            round_seconds?: number | null;
            pack?: string | null;
            options?: {
                [key: string]: boolean | number | string;
            };
            seed?: string | null;
            visibility?: components["schemas"]["Visibility"];
            schedule?: components["schemas"]["Schedule"] | null;
            play?: components["schemas"]["PlayMode"];
            entropy?: boolean;
        };
        NewFork: {
            starts_by?: string | null;
            seats: components["schemas"]["SeatRequestPair"];
            visibility?: components["schemas"]["Visibility"];
            clock?: components["schemas"]["Clock"] | null;
            seed?: string | null;
            entropy?: boolean;
            at: number;
            nearest?: boolean;
        };
        NewManager: {
            name: string;
            handle?: string | null;
        };
        NewMatch: {
            starts_by?: string | null;
            seats: components["schemas"]["SeatRequestPair"];
            visibility?: components["schemas"]["Visibility"];
            clock?: components["schemas"]["Clock"] | null;
            seed?: string | null;
            entropy?: boolean;
            ruleset: string;
            options?: {
                [key: string]: boolean | number | string;
            };
            pack?: string | null;
            kick_off?: string | null;
            play?: components["schemas"]["PlayMode"];
        };
        NewName: {
            name: string;
        };
        NewPairing: {
            starts_by?: string | null;
            ruleset: string;
            clock?: components["schemas"]["Clock"] | null;
            name?: string | null;
        };
        NewToken: {
            label: string;
            scope?: components["schemas"]["Scope"];
        };
        NewWebhook: {
            url: string;
            types?: components["schemas"]["NoticeType"][];
        };
        NextSeasonOpened: {
            type: "NextSeasonOpened";
            competition: string;
        };
        NoticeType: "challenge.received" | "competition.updated" | "goal.scored" | "hand_in.due" | "match.finished" | "turn.opened";
        NumberPair: {
            home: number;
            away: number;
        };
        Numbers: {
            plays: components["schemas"]["PlayNumbers"];
            basic_roll: components["schemas"]["BasicRollNumbers"];
            shots: components["schemas"]["ShotNumbers"];
            referee: components["schemas"]["RefereeNumbers"];
            substitutions: components["schemas"]["SubstitutionNumbers"];
            time: components["schemas"]["TimeNumbers"];
            red_card_defence: number;
            loose_ball: number;
            markers: number;
            fewest_players: number;
            loose_ball_from_every_chart?: boolean;
            tiredness?: components["schemas"]["TirednessNumbers"] | null;
        };
        OffenderNamed: {
            type: "OffenderNamed";
            side: components["schemas"]["Side"];
            player: string;
            zone: number;
            roll: number;
        };
        OffsideCalled: {
            type: "OffsideCalled";
            side: components["schemas"]["Side"];
            player: string;
        };
        OffsideTrapDeclined: {
            type: "OffsideTrapDeclined";
            side: components["schemas"]["Side"];
        };
        OffsideTrapTried: {
            type: "OffsideTrapTried";
            side: components["schemas"]["Side"];
            roll: number;
            worked: boolean;
        };
        OnTimeout: "autoplay" | "forfeit";
        OptionInfo: {
            id: string;
            description: string;
            default: boolean | number | string;
            minimum: number | null;
            maximum: number | null;
            choices: string[] | null;
            between_people: boolean | number | string | null;
        };
        OptionNumbers: {
            seconds: number;
            lost_on_odd: number;
            lost_on_even: number;
            fouled: number;
        };
        OptionalBoostKindPair: {
            home: components["schemas"]["BoostKind"] | null;
            away: components["schemas"]["BoostKind"] | null;
        };
        OptionalDelegationPair: {
            home: components["schemas"]["Delegation"] | null;
            away: components["schemas"]["Delegation"] | null;
        };
        OptionalOrderListPair: {
            home: components["schemas"]["Order"][] | null;
            away: components["schemas"]["Order"][] | null;
        };
        OptionalPlannedOrderListPair: {
            home: components["schemas"]["PlannedOrder"][] | null;
            away: components["schemas"]["PlannedOrder"][] | null;
        };
        OptionalQualifierPair: {
            home: components["schemas"]["Qualifier"] | null;
            away: components["schemas"]["Qualifier"] | null;
        };
        OptionalStringListPair: {
            home: string[] | null;
            away: string[] | null;
        };
        OptionalStringMapPair: {
            home: {
                [key: string]: string | null;
            };
            away: {
                [key: string]: string | null;
            };
        };
        OptionalStringPair: {
            home: string | null;
            away: string | null;
        };
        Order: components["schemas"]["Substitute"] | components["schemas"]["ChangeFormation"] | components["schemas"]["SetMarking"];
        OrderGiven: {
            type: "OrderGiven";
            side: components["schemas"]["Side"];
            order: components["schemas"]["Order"] | null;
            when?: components["schemas"]["Condition"] | null;
        };
        OrderLapsed: {
            type: "OrderLapsed";
            side: components["schemas"]["Side"];
            order: components["schemas"]["Order"] | null;
            reason: string | null;
        };
        OrdersCancelled: {
            type: "OrdersCancelled";
            side: components["schemas"]["Side"];
        };
        Organiser: {
            id: string;
            name: string;
            handle: string | null;
        };
        Origin: "signed" | "unchecked" | "unsigned";
        Outcome: {
            result: components["schemas"]["Upshot"];
            move?: number;
            to?: number | null;
            slot?: number | null;
            bonus?: number;
        };
        OutfielderWentInGoal: {
            type: "OutfielderWentInGoal";
            side: components["schemas"]["Side"];
            player: string;
        };
        Pack: components["schemas"]["Deck"] | components["schemas"]["ElevenASidePack"];
        PackInfo: {
            id: string;
            name: string;
            description: string;
            teams: string[];
        };
        Page: {
            items: components["schemas"]["Command"][];
            next: string | null;
        };
        Pairing: {
            id: string;
            round: number;
            entrants: components["schemas"]["OptionalStringPair"];
            group?: string | null;
            qualifiers?: components["schemas"]["OptionalQualifierPair"] | null;
        };
        Pass: {
            type: "pass";
            decision?: number | null;
            hint?: components["schemas"]["Hint"] | null;
        };
        Pause: "key_moments" | "stoppages";
        PerSeat: {
            home?: string | null;
            away?: string | null;
        };
        Period: "extra_time_break" | "extra_time_first_half" | "extra_time_second_half" | "first_half" | "full_time" | "half_time" | "second_half" | "shoot_out" | "team_sheets";
        Placing: {
            position: components["schemas"]["Position"];
            by: components["schemas"]["Criterion"][];
        };
        PlanSet: {
            type: "PlanSet";
            side: components["schemas"]["Side"];
            orders: components["schemas"]["PlannedOrder"][] | null;
        };
        PlannedOrder: {
            when: components["schemas"]["Condition"];
            do: components["schemas"]["Order"];
        };
        PlayBoost: {
            type: "play_boost";
            boost: string;
            decision?: number | null;
            hint?: components["schemas"]["Hint"] | null;
        };
        PlayMade: {
            type: "PlayMade";
            side: components["schemas"]["Side"];
            player: string;
            option: components["schemas"]["PlayOption"];
            reading: components["schemas"]["BasicRoll"];
            seconds: number;
            outcome?: components["schemas"]["Outcome"] | null;
            d6?: number | null;
            d100?: number | null;
            second_roll?: number | null;
        };
        PlayMode: "by_mail" | "live";
        PlayNumbers: {
            keep: components["schemas"]["OptionNumbers"];
            aggressive_keep: components["schemas"]["OptionNumbers"];
            short_pass: components["schemas"]["OptionNumbers"];
            long_pass: components["schemas"]["OptionNumbers"];
            kill_time: components["schemas"]["KillingTimeNumbers"];
            out_of_bounds_from: number;
            cross_from_zone: number;
        };
        PlayOption: "aggressive_keep" | "cross" | "keep" | "kill_time" | "long_pass" | "shoot" | "short_pass";
        Played: {
            events: components["schemas"]["Envelope"][];
            match: components["schemas"]["MatchView"];
        };
        Player: {
            id: string;
            name: string;
            keeper: boolean;
            salary: number;
            skill: number;
            tackling: number;
            shooting: number;
            saving: number;
            tactics: string[];
        };
        PlayerDrafted: {
            type: "PlayerDrafted";
            side: components["schemas"]["Side"];
            player: string;
            rolls: number[];
        };
        PlayerRecord: {
            entrant: string;
            player: string;
            name: string;
            goals: number;
            yellow_cards: number;
            sent_off: number;
        };
        PlayerRecordPage: {
            items: components["schemas"]["PlayerRecord"][];
            next: string | null;
        };
        PlayerReport: {
            side: components["schemas"]["Side"];
            player: string;
            name: string;
            goals?: number;
            yellow_cards?: number;
            sent_off?: boolean;
            injury_roll?: number;
        };
        PlayerStatistics: {
            id: string;
            name: string;
            totals: {
                [key: string]: number;
            };
            luck: number;
        };
        PlayerWithdrawn: {
            type: "PlayerWithdrawn";
            side: components["schemas"]["Side"];
            player: string;
        };
        PlayersDealt: {
            type: "PlayersDealt";
            squads: components["schemas"]["StringListPair"];
            pool: string[];
        };
        PlayersSelected: {
            type: "PlayersSelected";
            side: components["schemas"]["Side"];
            white_rolls: number[];
            red_rolls: number[];
            attacker_position: components["schemas"]["Position"];
            attacker: string;
            defender_position: components["schemas"]["Position"];
            defender: string | null;
        };
        Position: "D" | "GK" | "ML" | "MR" | "S";
        PowerContested: {
            type: "PowerContested";
            side: components["schemas"]["Side"];
            roll: number;
            needed: number;
            winner: components["schemas"]["Side"];
            favoured: components["schemas"]["Side"];
            seconds: number;
        };
        PreviousSeason: {
            id: string;
            absences: {
                [key: string]: components["schemas"]["Absence"][];
            };
            imposed: string[];
        };
        Problem: {
            type: string;
            title: string;
            status: number;
            code: string;
            detail: string;
            flaws?: components["schemas"]["Flaw"][];
        };
        Profile: {
            id: string;
            name: string;
            handle: string;
            banned: boolean;
            standings: components["schemas"]["Standing"][];
        };
        PublicKey: {
            kty: string;
            crv: string;
            x: string;
            kid: string;
            alg: string;
            use: string;
        };
        Qualifier: {
            winner_of?: string | null;
            group?: string | null;
            place?: number | null;
        };
        RatingChange: {
            match: string | null;
            ruleset: string;
            time: string;
            elo: number;
            change: number;
            annulled: boolean;
        };
        RatingChangePage: {
            items: components["schemas"]["RatingChange"][];
            next: string | null;
        };
        Reason: "abandoned" | "forfeit" | "full_time" | "resignation";
        RefereeNumbers: {
            yellow: components["schemas"]["Integer0To100Pair"];
            second_yellow: number;
            red_from: components["schemas"]["Integer1To101Pair"];
            direct_free_kick: number;
        };
        ReplayFixture: {
            type: "replay";
            fixture: string;
            reason: string;
        };
        ReplayOrdered: {
            type: "ReplayOrdered";
            fixture: string;
            entrants: components["schemas"]["StringPair"];
            reason: string;
        };
        RescheduleRound: {
            type: "reschedule";
            round: number;
            kick_off: string;
        };
        Resign: {
            type: "resign";
            decision?: number | null;
            hint?: components["schemas"]["Hint"] | null;
        };
        Result: {
            winner: components["schemas"]["Side"] | null;
            reason: components["schemas"]["Reason"];
            called_off: boolean;
            shoot_out: components["schemas"]["IntegerPair"] | null;
        };
        Review: {
            chances: components["schemas"]["ChancesAt"][];
            luck: number;
            cost: components["schemas"]["NumberPair"];
            turning_points: components["schemas"]["TurningPoint"][];
            mistakes: components["schemas"]["Mistake"][];
            verdicts: components["schemas"]["StringPair"];
        };
        Role: "defender" | "forward" | "keeper" | "midfielder";
        RoundRescheduled: {
            type: "RoundRescheduled";
            round: number;
            kick_off: string;
            fixtures: string[];
        };
        RoundStarted: {
            type: "RoundStarted";
            round: number;
            fixtures: {
                [key: string]: components["schemas"]["StringPair"];
            };
        };
        RuleSetInfo: {
            id: string;
            name: string;
            description: string;
            version: number;
            options: components["schemas"]["OptionInfo"][];
            ai_managers: components["schemas"]["AiInfo"][];
            stand_in: string;
            packs: components["schemas"]["PackInfo"][];
            decision_kinds: string[];
        };
        RuleSetInfoPage: {
            items: components["schemas"]["RuleSetInfo"][];
            next: string | null;
        };
        Schedule: {
            first: string;
            every_seconds: number;
            zone?: string | null;
        };
        Scope: "play" | "read";
        ScoreState: "ahead" | "behind" | "level";
        Script: {
            id: string;
            name: string;
            description: string;
            draft: components["schemas"]["DraftScript"];
            tactic: components["schemas"]["TacticScript"];
            lineup: components["schemas"]["LineUpScript"];
            boosts: components["schemas"]["BoostScript"];
        };
        Seat: {
            kind: components["schemas"]["SeatKind"];
            name: string | null;
            ai: string | null;
            manager: string | null;
            team: string | null;
            handle?: string;
            unavailable?: string[];
        };
        SeatFindings: {
            seat: components["schemas"]["Seat"];
            decisions: number;
            stood_in: number;
            timeouts: number[];
            delegations: components["schemas"]["DelegationMade"][];
        };
        SeatFindingsPair: {
            home: components["schemas"]["SeatFindings"];
            away: components["schemas"]["SeatFindings"];
        };
        SeatKind: "ai" | "invite" | "open" | "person";
        SeatPair: {
            home: components["schemas"]["Seat"];
            away: components["schemas"]["Seat"];
        };
        SeatRequest: {
            name?: string | null;
            ai?: string | null;
            open?: boolean;
            invite?: boolean;
            manager?: string | null;
            team?: string | null;
            unavailable?: string[];
        };
        SeatRequestPair: {
            home: components["schemas"]["SeatRequest"];
            away: components["schemas"]["SeatRequest"];
        };
        SeatTaken: {
            type: "SeatTaken";
            side: components["schemas"]["Side"];
            name: string;
            manager: string | null;
            team?: string | null;
        };
        Seated: {
            match: components["schemas"]["MatchView"];
            token: string;
        };
        SelectLineUp: {
            type: "select_lineup";
            lineup: {
                [key: string]: string | null;
            };
            decision?: number | null;
            hint?: components["schemas"]["Hint"] | null;
        };
        ServerInfo: {
            time: string;
            locked: boolean;
        };
        SetAside: "award" | "cancellation" | "correction" | "replay" | "withdrawal";
        SetMarking: {
            type: "set_marking";
            marking: components["schemas"]["Marking"][];
            decision?: number | null;
            hint?: components["schemas"]["Hint"] | null;
        };
        SetOffsideTrap: {
            type: "set_offside_trap";
            trap: boolean;
            decision?: number | null;
            hint?: components["schemas"]["Hint"] | null;
        };
        SetPlan: {
            type: "set_plan";
            orders: components["schemas"]["PlannedOrder"][];
            decision?: number | null;
            hint?: components["schemas"]["Hint"] | null;
        };
        SettledBy: "award" | "default" | "double_default" | "play" | "striking_out";
        Settlement: {
            by: components["schemas"]["SettledBy"];
            score: components["schemas"]["IntegerPair"] | null;
            winner: components["schemas"]["Side"] | null;
            shoot_out: components["schemas"]["IntegerPair"] | null;
        };
        ShootOut: {
            first: components["schemas"]["Side"];
            kickers: components["schemas"]["KickerListPair"];
            takers: number;
            orders: components["schemas"]["OptionalStringListPair"];
            kicks: components["schemas"]["ShootOutKickTaken"][];
            score: components["schemas"]["IntegerPair"];
            winner: components["schemas"]["Side"] | null;
        };
        ShootOutKickTaken: {
            type: "ShootOutKickTaken";
            side: components["schemas"]["Side"];
            player: string;
            keeper: string;
            rolls: number[];
            result: components["schemas"]["KickResult"];
        };
        ShootOutStarted: {
            type: "ShootOutStarted";
            roll: number;
            first: components["schemas"]["Side"];
            kickers: components["schemas"]["KickerListPair"];
        };
        ShotChart: {
            seconds: number;
            rows: components["schemas"]["ShotRow"][];
        };
        ShotKind: "header" | "penalty" | "scramble" | "shot" | "solo_run";
        ShotNumbers: {
            zone_penalties: number[];
            trap_works: number;
            failed_trap_percent: number;
        };
        ShotRow: {
            d100: number[];
            result: components["schemas"]["Finish"];
            text?: string;
        };
        ShotTaken: {
            type: "ShotTaken";
            side: components["schemas"]["Side"];
            player: string;
            keeper: string;
            kind: components["schemas"]["ShotKind"];
            zone: number;
            terms: components["schemas"]["ShotTerms"];
            chance: number;
            roll: number;
            result: components["schemas"]["Finish"];
            seconds: number;
            needed?: number | null;
            goal_roll?: number | null;
            goal_needed?: number | null;
            marker?: string | null;
            marking_roll?: number | null;
        };
        ShotTerms: {
            on_target: number;
            in_goal: number;
            bonus: number;
            zone: number;
            defence: number;
            keeper: number;
            formation: number;
            percent: number;
            tiredness?: number;
        };
        Side: "away" | "home";
        SideStatistics: {
            name: string;
            totals: {
                [key: string]: number;
            };
            luck: number;
            players: components["schemas"]["PlayerStatistics"][];
            own_goals: number;
        };
        SignedReceipt: {
            jws: string;
        };
        SlotChart: {
            areas: components["schemas"]["Area"][];
        };
        SlotRow: {
            d100: number[];
            slot: number;
            lane?: components["schemas"]["Lane"];
        };
        SquadView: {
            squad: components["schemas"]["Player"][];
            tactic: string | null;
            lineup: {
                [key: string]: string | null;
            } | null;
            attacks_left: number;
            boosts_held: number;
            hand: string[] | null;
            active_boost: string | null;
            set_aside: string | null;
        };
        SquadViewPair: {
            home: components["schemas"]["SquadView"];
            away: components["schemas"]["SquadView"];
        };
        Stage: "attacks" | "draft" | "full_time" | "lineups" | "shoot_out" | "tactics";
        StandOff: {
            type: "stand_off";
            decision?: number | null;
            hint?: components["schemas"]["Hint"] | null;
        };
        Standing: {
            ruleset: string;
            name: string;
            manager: string | null;
            ai: string | null;
            elo: number;
            played: number;
            won: number;
            drawn: number;
            lost: number;
            goals_for: number;
            goals_against: number;
            handle?: string;
            rank?: number;
        };
        StandingPage: {
            items: components["schemas"]["Standing"][];
            next: string | null;
        };
        StartCompetition: {
            type: "start";
        };
        StartNextSeason: {
            type: "next_season";
            name?: string | null;
            schedule?: components["schemas"]["Schedule"] | null;
        };
        Station: {
            name: string;
            position: components["schemas"]["Role"];
            lane: components["schemas"]["Lane"];
        };
        Statistics: {
            version: number;
            measures: string[];
            home: components["schemas"]["SideStatistics"];
            away: components["schemas"]["SideStatistics"];
            incidents: components["schemas"]["Incident"][];
        };
        Status: "finished" | "playing" | "waiting";
        Stored: "another" | "same";
        StoredPack: {
            id: string;
            ruleset: string;
            name: string;
        };
        StringListPair: {
            home: string[];
            away: string[];
        };
        StringPair: {
            home: string;
            away: string;
        };
        SubmitTeamSheet: {
            type: "submit_team_sheet";
            formation: string;
            lineup: {
                [key: string]: string | null;
            };
            decision?: number | null;
            hint?: components["schemas"]["Hint"] | null;
        };
        Substitute: {
            type: "substitute";
            player_off: string;
            player_on: string;
            inspiration?: components["schemas"]["Inspiration"];
            decision?: number | null;
            hint?: components["schemas"]["Hint"] | null;
        };
        SubstitutionEffects: {
            power?: number;
            keeper?: number;
            defence?: number;
            box?: number;
            shooting?: number;
            work_rate_doubled?: boolean;
        };
        SubstitutionMade: {
            type: "SubstitutionMade";
            side: components["schemas"]["Side"];
            player_off: string;
            player_on: string;
            slot: number;
            forced: boolean;
            roll: number;
            effects: components["schemas"]["SubstitutionEffects"];
        };
        SubstitutionNumbers: {
            defender: number;
            midfielder: number;
            forward: number;
            power: number;
            keeper: number;
            shooting: number;
            box: number;
            flop_from: number;
            flop_power: number;
            super_sub: number;
        };
        TableRow: {
            entrant: string;
            name: string;
            group: string | null;
            position: number;
            played: number;
            won: number;
            drawn: number;
            lost: number;
            goals_for: number;
            goals_against: number;
            goal_difference: number;
            points: number;
            fair_play: number;
            form: string;
            separated_by: string | null;
            withdrawn: boolean;
        };
        TableRowPage: {
            items: components["schemas"]["TableRow"][];
            next: string | null;
        };
        TableTiebreak: "fair_play" | "goal_difference" | "goals_for" | "head_to_head" | "wins";
        Tackle: "no_effect" | "red" | "takes_ball" | "yellow";
        Tactic: {
            id: string;
            name: string;
            description: string;
            attacks: number[];
            boosts: number[];
            attack_against: string;
            boost_against: string;
        };
        TacticChosen: {
            type: "TacticChosen";
            side: components["schemas"]["Side"];
            tactic: string | null;
        };
        TacticScript: {
            best: number;
            among?: string[];
        };
        TacticsRevealed: {
            type: "TacticsRevealed";
            tactics: components["schemas"]["StringPair"];
        };
        TakeFreeKick: {
            type: "take_free_kick";
            chart: components["schemas"]["Delivery"];
            decision?: number | null;
            hint?: components["schemas"]["Hint"] | null;
        };
        Team: {
            id: string;
            name: string;
            formation: string;
            x_chart: string;
            ratings: components["schemas"]["TeamRatings"];
            bench: components["schemas"]["Footballer"][];
            lineup: (components["schemas"]["Footballer"] | null)[];
            gone: components["schemas"]["Footballer"][];
            came_on: string[];
            marking: components["schemas"]["Marking"][];
            tiredness: {
                [key: string]: number;
            };
            unavailable: components["schemas"]["Footballer"][];
            departures: components["schemas"]["Departure"][];
        };
        TeamPair: {
            home: components["schemas"]["Team"];
            away: components["schemas"]["Team"];
        };
        TeamRatings: {
            power: number;
            defence: number[];
            keeper: number;
            box_on_target: number;
            box_in_goal: number;
            aggression: number;
        };
        Ticket: {
            ticket: string;
            expires: string;
        };
        TieFilled: {
            type: "TieFilled";
            fixture: string;
            entrants: components["schemas"]["OptionalStringPair"];
        };
        TiesReopened: {
            type: "TiesReopened";
            round: number;
            ties: string[];
            put_off: string[];
        };
        TimeNumbers: {
            kick_off: number;
            free_kick: number;
            loose_ball: number;
            added_to_halves: number[];
            added_per_delay: number;
        };
        TirednessNumbers: {
            spell_minutes: number;
            per_spell: number;
            defence_percent: number;
            shooter_percent: number;
            breather: number;
        };
        TokenInfo: {
            id: string;
            label: string;
            scope: components["schemas"]["Scope"];
            created: string | null;
            current: boolean;
        };
        TokenInfoPage: {
            items: components["schemas"]["TokenInfo"][];
            next: string | null;
        };
        TurningPoint: {
            seq: number;
            swing: number;
            text: string;
            moment: string | null;
        };
        UnopposedRunRolled: {
            type: "UnopposedRunRolled";
            side: components["schemas"]["Side"];
            player: string;
            roll: number;
            through: boolean;
        };
        Upshot: "advance" | "breakaway" | "concede_foul" | "control" | "corner" | "cross" | "foul" | "goal_kick" | "header" | "lose" | "offside" | "opposing_breakaway" | "opposing_throw_in" | "own_goal" | "scramble" | "shot" | "solo_run" | "through_ball" | "throw_in";
        Verdict: "foul" | "lost" | "won";
        Verification: {
            valid: boolean;
            match: string;
            events: number;
            first_mismatch: components["schemas"]["Mismatch"] | null;
            findings: components["schemas"]["Findings"] | null;
        };
        Visibility: "public" | "unlisted";
        WebhookInfo: {
            id: string;
            url: string;
            types: components["schemas"]["NoticeType"][];
            created: string;
            active: boolean;
            waiting: number;
            dropped: number;
            failing_since: string | null;
        };
        WebhookInfoPage: {
            items: components["schemas"]["WebhookInfo"][];
            next: string | null;
        };
        WithdrawEntrant: {
            type: "withdraw";
            entrant?: string | null;
        };
        XChartDrawn: {
            type: "XChartDrawn";
            side: components["schemas"]["Side"];
            roll: number;
            chart: components["schemas"]["ChartName"];
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export type operations = Record<string, never>;
