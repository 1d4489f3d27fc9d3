import { makeStyles, tokens, typographyStyles } from '@fluentui/react-components';
import { BeakerRegular, BoxMultipleRegular, QrCodeRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { Panel } from '../../ui/page.tsx';
import { Quiet } from '../../ui/text.tsx';

const BLURBS = [
  {
    title: 'Peptide Management',
    Icon: BeakerRegular,
    text: 'Keep a database of your peptides with images, doses and prefixes.',
  },
  {
    title: 'Batch Tracking',
    Icon: BoxMultipleRegular,
    text: 'Give each batch a unique code, record its pricing and follow the lab testing workflow.',
  },
  {
    title: 'Customer Verification',
    Icon: QrCodeRegular,
    text: 'Let customers check a vial through QR codes and verification pages.',
  },
];

const useStyles = makeStyles({
  blurbs: { display: 'grid', gridTemplateColumns: 'repeat(auto-fit, minmax(210px, 1fr))', gap: '20px 24px' },
  blurb: { display: 'flex', alignItems: 'start', gap: '12px' },
  icon: {
    flexShrink: 0,
    boxSizing: 'content-box',
    padding: '8px',
    fontSize: '24px',
    borderRadius: tokens.borderRadiusXLarge,
    background: tokens.colorBrandBackground2,
    color: tokens.colorBrandForeground2,
  },
  title: { ...typographyStyles.subtitle2, margin: '0 0 2px' },
});

export function WelcomeCard(): ReactElement {
  const styles = useStyles();
  return (
    <Panel title="Welcome to Batch Tracker">
      <Quiet>Manage your peptide inventory, track batches and give customers verification.</Quiet>
      <div className={styles.blurbs}>
        {BLURBS.map(({ title, Icon, text }) => (
          <div key={title} className={styles.blurb}>
            <Icon className={styles.icon} />
            <div>
              <h3 className={styles.title}>{title}</h3>
              <Quiet>{text}</Quiet>
            </div>
          </div>
        ))}
      </div>
    </Panel>
  );
}
